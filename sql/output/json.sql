{# Each row as a JSON object: on a line of its own, or in an array after a comma.
   In: rows, columns, as_array. Out: line. #}
{% import 'output/cells.sql' as cells %}
SELECT concat(
    {{ "',', chr(10), " if as_array }}'{',
{% for column in columns %}
    '{{ '' if loop.first else ',' }}{{ column.name | tojson }}:',
    coalesce({{ cells.json(column) }}, 'null'),
{% endfor %}
    '}'{{ ", chr(10)" if not as_array }}
) AS line
FROM {{ rows }}
