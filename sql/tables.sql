{# Queries that fit any table. #}

{# A table as it is. In: table. Out: its columns. Portable. #}
{% macro copy(table) %}SELECT * FROM {{ table }}{% endmacro %}

{# The rows of several tables of one shape. In: tables. Out: their columns. Portable. #}
{% macro union(tables) %}
{% for table in tables %}
SELECT * FROM {{ table }}{{ " UNION ALL" if not loop.last }}
{% endfor %}
{% endmacro %}

{# How many rows a table has. In: table. Out: total. Portable. #}
{% macro count(table) %}SELECT count(*) AS total FROM {{ table }} AS counted{% endmacro %}
