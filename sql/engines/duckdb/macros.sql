{# The user's macros, each as a query. Gives (name, is_table, parameters, query). #}
SELECT
    lower(function_name) AS name,
    function_type = 'table_macro' AS is_table,
    parameters,
    if(is_table, '', 'SELECT ') || macro_definition AS query
FROM duckdb_functions()
WHERE NOT internal AND macro_definition IS NOT NULL
