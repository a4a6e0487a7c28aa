{# The columns of the table $1.$2.$3 that fill themselves. Gives (column_name). #}
SELECT column_name
FROM duckdb_columns()
WHERE database_name = $1 AND schema_name = $2 AND table_name = $3 AND column_default IS NOT NULL
