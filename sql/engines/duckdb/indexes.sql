{# The indexes of the table $1.$2.$3. Gives (index_name, is_unique, keys), the keys as SQL. #}
SELECT index_name, is_unique, array_to_string(CAST(expressions AS VARCHAR[]), ', ') AS keys
FROM duckdb_indexes()
WHERE database_name = $1 AND schema_name = $2 AND table_name = $3
