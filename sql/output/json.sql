{# Each row as a JSON object, between the SQL expressions `before` and `after`.
   In: rows, columns, before, after.  Out: line. #}
{% import 'output/cells.sql' as cells %}
SELECT concat(
    {{ before }}, '{',
{% for column in columns %}
    '{{ '' if loop.first else ',' }}{{ column.name | tojson }}:',
    coalesce({{ cells.json(column, column.type) }}, 'null'),
{% endfor %}
    '}', {{ after }}
) AS line
FROM {{ rows }}
