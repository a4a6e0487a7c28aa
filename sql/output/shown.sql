{# Each value as text for the eye.
   In: rows, columns.  Out: the same columns. #}
{% import 'output/cells.sql' as cells %}
SELECT
{% for column in columns %}
    coalesce({{ cells.shown(column, column.type) }}, '') AS {{ column }},
{% endfor %}
FROM {{ rows }}
