{# Where a table's row ids begin and end: far above 0 in a transaction. table -> (first, stop) #}
SELECT min(rowid) AS first, max(rowid) + 1 AS stop FROM {{ table }}
