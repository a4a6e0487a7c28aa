{# What sqlmine asks DuckDB about itself. $1.$2.$3 is the full name of a table. #}

{# The transaction, which outlasts a statement only if a caller began it. In: nothing. Out: id. #}
{% macro transaction() %}SELECT txid_current() AS id{% endmacro %}

{# Counts the rows that pass a user's condition or, if trying, those on which it raises an error.
   In: source, where, trying. Out: total. #}
{% macro check_filter(source, where, trying) %}
SELECT count(*) AS total
FROM {{ source }} AS source
{% if trying %}
WHERE TRY(CASE WHEN ({{ where }}
) THEN 1 ELSE 0 END) IS NULL
{% else %}
WHERE ({{ where }}
)
{% endif %}
{% endmacro %}

{# The tables of read-only files, whose lock keeps every writer out. In: nothing. Out: their full names. #}
{% macro read_only_tables() %}
SELECT database_name, schema_name, table_name
FROM duckdb_tables()
WHERE database_name IN (SELECT database_name FROM duckdb_databases() WHERE readonly AND type = 'duckdb')
{% endmacro %}

{# The files of the attached databases. In: nothing. Out: path. #}
{% macro files() %}SELECT path FROM duckdb_databases() WHERE type = 'duckdb'{% endmacro %}

{# The user's macros of each name. In: nothing. Out: name, definitions (each its parameters and a query). #}
{% macro user_macros() %}
SELECT
    lower(function_name) AS name,
    list((parameters, if(function_type = 'table_macro', '', 'SELECT ') || macro_definition)) AS definitions
FROM duckdb_functions()
WHERE NOT internal AND macro_definition IS NOT NULL
GROUP BY name
{% endmacro %}

{# What stands in the way of writing a table. In: nothing. Out: read_only, is_view. #}
{% macro obstacles() %}
SELECT
    readonly AS read_only,
    EXISTS (
        FROM duckdb_views() WHERE database_name = $1 AND schema_name = $2 AND view_name = $3
    ) AS is_view
FROM duckdb_databases()
WHERE database_name = $1
{% endmacro %}

{# The columns of a table that fill themselves. In: nothing. Out: column_name. #}
{% macro defaults() %}
SELECT column_name
FROM duckdb_columns()
WHERE database_name = $1 AND schema_name = $2 AND table_name = $3 AND column_default IS NOT NULL
{% endmacro %}

{# The indexes of a table. In: nothing. Out: index_name, is_unique, keys (as SQL). #}
{% macro indexes() %}
SELECT index_name, is_unique, array_to_string(CAST(expressions AS VARCHAR[]), ', ') AS keys
FROM duckdb_indexes()
WHERE database_name = $1 AND schema_name = $2 AND table_name = $3
{% endmacro %}
