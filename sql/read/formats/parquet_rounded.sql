{# The columns with whole numbers that other files' floating type would round.
   In: files, limits (name, largest). Out: name. #}
SELECT DISTINCT limits.name
FROM parquet_metadata({{ files }}) footers
JOIN {{ limits }} limits ON lower(limits.name) = lower(footers.path_in_schema)
WHERE footers.type IN ('INT32', 'INT64')
    AND greatest(
        -TRY_CAST(footers.stats_min_value AS HUGEINT), TRY_CAST(footers.stats_max_value AS HUGEINT)
    ) > limits.largest
ORDER BY name
