{# The length of each column's longest spreadsheet cell.
   In: rows, columns.  Out: the same columns, in one row. #}
{% import 'output/cells.sql' as cells %}
SELECT
{% for column in columns %}
    {% if column.type.is_number %}
    0 AS {{ column }},
    {% else %}
    coalesce(max(length({{ cells.cell(column, column.type) }})), 0) AS {{ column }},
    {% endif %}
{% endfor %}
FROM {{ rows }}
