{# A table's rows, with the columns c0, c1 and so on. #}

{# How many values each column has. In: rows, columns. Out: one row. Portable. #}
{% macro distinct(rows, columns) %}
SELECT
{% for column in columns %}
    coalesce(max(c{{ column }}) - min(c{{ column }}) + 1, 1) AS c{{ column }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ rows }}
{% endmacro %}

{# Some rows. What fails among them fails in the table. In: rows, size. Out: rows. Portable. #}
{% macro first(rows, size) %}SELECT * FROM {{ rows }} LIMIT {{ size }}{% endmacro %}

{# Equal rows as one. In: rows, width. Out: rows with a weight. Portable. #}
{% macro merged(rows, width) %}
{% set columns = "c" ~ range(width) | join(", c") %}
SELECT {{ columns }}, count(*) AS weight FROM {{ rows }} GROUP BY {{ columns }}
{% endmacro %}
