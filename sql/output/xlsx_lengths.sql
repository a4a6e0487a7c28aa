{# The length of each column's longest spreadsheet cell, in UTF-16 units, where an emoji takes two.
   In: rows, columns. Out: the same columns, in one row. #}
{% import 'output/cells.sql' as cells %}
SELECT
{% for column in columns %}
    {% if column.is_number %}
    0 AS {{ column }},
    {% else %}
    coalesce(max(length(
        regexp_replace({{ cells.cell(column) }}, '[\x{10000}-\x{10ffff}]', '..', 'g')
    )), 0) AS {{ column }},
    {% endif %}
{% endfor %}
FROM {{ rows }}
