{# What stands in the way of writing the table $1.$2.$3. Gives (read_only, is_view). #}
SELECT
    readonly AS read_only,
    EXISTS (
        FROM duckdb_views() WHERE database_name = $1 AND schema_name = $2 AND view_name = $3
    ) AS is_view
FROM duckdb_databases()
WHERE database_name = $1
