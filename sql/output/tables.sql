{# The queries that write a result to a table, and read it back. #}

{# A query's rows in their order, less some columns. In: select, columns. Out: its other columns. #}
{% macro without(select, columns) %}
SELECT * EXCLUDE ({{ columns | join(", ") }}) FROM (
{{ select }}
)
{% endmacro %}

{# The rows last written to a table. In: table, rows (how many). Out: its columns. #}
{% macro written(table, rows) %}
SELECT * FROM {{ table }} ORDER BY rowid OFFSET greatest(0, (SELECT count(*) FROM {{ table }}) - {{ rows }})
{% endmacro %}

{# The highest id in a user's table. In: table, id. Out: last_id. Portable. #}
{% macro last_id(table, id) %}
SELECT CAST(coalesce(max({{ id }}), 0) AS BIGINT) AS last_id FROM {{ table }}
{% endmacro %}
