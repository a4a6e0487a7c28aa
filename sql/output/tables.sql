{# The queries that write a result to a table, and read it back. #}

{# The rows that a table was made with. In: table, columns, rows (how many). Out: those columns. #}
{% macro written(table, columns, rows) %}
SELECT {{ columns | join(", ") }} FROM {{ table }} ORDER BY rowid LIMIT {{ rows }}
{% endmacro %}

{# The highest id in a user's table. In: table, id. Out: last_id. Portable. #}
{% macro last_id(table, id) %}
SELECT coalesce(max({{ id }}), 0) AS last_id FROM {{ table }}
{% endmacro %}
