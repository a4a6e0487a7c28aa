{# The tables and views that a name may mean in a query. A table has no definition.
   In: parts (of the name, as literals), home (the database and schema of the view that uses it, or none).
   Out: database_name, schema_name, name, id, file, definition. #}
WITH members AS (
    SELECT database_name, schema_name, table_name AS name, table_oid AS id, NULL AS definition FROM duckdb_tables()
    UNION ALL
    SELECT database_name, schema_name, view_name, view_oid, sql FROM duckdb_views() WHERE NOT internal
),

placed AS (
    SELECT
        *,
        {{ "database_name = %s" % home[0] if home else "false" }} AS in_home_database,
        {{ "in_home_database AND schema_name = %s" % home[1] if home else "false" }} AS at_home,
        database_name = 'temp' OR in_search_path(database_name, schema_name) AS is_searched
    FROM members
    WHERE lower(name) = lower({{ parts[-1] }})
)

SELECT database_name, schema_name, name, id, path AS file, definition
FROM placed
INNER JOIN duckdb_databases() USING (database_name)
WHERE
{% if parts | length == 1 %}
    is_searched OR at_home
{% elif parts | length == 2 %}
    (lower(schema_name) = lower({{ parts[0] }}) AND (is_searched OR in_home_database OR database_name = current_database()))
    OR (lower(database_name) = lower({{ parts[0] }}) AND (is_searched OR schema_name = 'main'))
{% else %}
    lower(database_name) = lower({{ parts[0] }}) AND lower(schema_name) = lower({{ parts[1] }})
{% endif %}
