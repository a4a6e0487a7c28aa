{# The rows of a result, as charts and pages take them. #}

{# A result with its items and groups as text. In: rows, columns, types. Out: the same columns. #}
{% macro cast(rows, columns, types) %}
SELECT {% for column in columns %}CAST({{ column }} AS {{ types[loop.index0] }}), {% endfor %}FROM {{ rows }}
{% endmacro %}
