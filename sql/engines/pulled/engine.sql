{# What sqlmine asks any database. An alias has no AS, which some of them refuse. #}

{# The columns of a table or a query, with no row. In: source. Out: its columns. #}
{% macro nothing(source) %}SELECT * FROM {{ source }} described WHERE 1 = 0{% endmacro %}

{# What a table holds after it is written. In: table, columns. Out: those columns. #}
{% macro stored(table, columns) %}SELECT {{ columns | join(", ") }} FROM {{ table }}{% endmacro %}

{# The files of a SQLite connection. In: nothing. Out: file. #}
{% macro files() %}SELECT file FROM pragma_database_list{% endmacro %}
