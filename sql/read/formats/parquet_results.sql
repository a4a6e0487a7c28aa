{# The Parquet files that sqlmine wrote. In: files. Out: file_name. #}
SELECT DISTINCT file_name
FROM parquet_kv_metadata({{ files }})
WHERE starts_with(CAST(key AS VARCHAR), 'sqlmine.')
ORDER BY file_name
