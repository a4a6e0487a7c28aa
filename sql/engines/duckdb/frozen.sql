{# The tables of read-only database files, whose lock keeps every writer out. Gives their names. #}
SELECT database_name, schema_name, table_name
FROM duckdb_tables()
WHERE database_name IN (SELECT database_name FROM duckdb_databases() WHERE readonly AND type = 'duckdb')
