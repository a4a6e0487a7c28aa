{# A text that a column of Spark's would pad or cut, which a cast there does not show.
   In: rows, column, is_list, length, is_padded. Out: one row, or none if every text is safe. #}
SELECT 1 AS changed
FROM {{ rows }}
WHERE exists(
    {{ column if is_list else "array(%s)" % column }},
    value -> length(CAST(value AS STRING)) {{ "<>" if is_padded else ">" }} {{ length }}
)
LIMIT 1
