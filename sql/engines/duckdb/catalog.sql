{# Every schema with its tables and views, in the order in which a name is looked up.
   In: nothing. Out: database_name, schema_name, members, is_current, is_searched. #}
WITH members AS (
    SELECT database_name, schema_name, table_name AS member FROM duckdb_tables()
    UNION ALL
    SELECT database_name, schema_name, view_name FROM duckdb_views() WHERE NOT internal
)

SELECT
    database_name,
    schema_name,
    list(member) FILTER (NOT regexp_matches(member, '^sqlmine_[0-9a-f]{8}_')) AS members,
    database_name = current_database() AS is_current,
    database_name = 'temp' OR in_search_path(database_name, schema_name) AS is_searched
FROM duckdb_schemas()
LEFT JOIN members USING (database_name, schema_name)
WHERE database_name <> 'system'
GROUP BY database_name, schema_name
ORDER BY database_name = 'temp' DESC, is_current DESC, schema_name = current_schema() DESC
