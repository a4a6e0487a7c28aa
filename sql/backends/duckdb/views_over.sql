{# The views that name the table $1, or such a view. DuckDB keeps only their text, so any word
   that is spelt like the table counts. Gives (database_name, schema_name, view_name). #}
WITH RECURSIVE readers (database_name, schema_name, name) AS (
    SELECT NULL::VARCHAR, NULL::VARCHAR, $1::VARCHAR
    UNION
    SELECT views.database_name, views.schema_name, views.view_name
    FROM duckdb_views() AS views, readers
    WHERE
        NOT views.internal
        AND regexp_matches(
            regexp_extract(views.sql, '(?s) AS .*'),
            '(?i)\W' || regexp_escape(replace(readers.name, '"', '""')) || '\W'
        )
)

FROM readers WHERE database_name IS NOT NULL
