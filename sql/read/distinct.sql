{# Numbers the values of a column. In: lines, column. Out: code, the column, lines. Portable. #}
SELECT CAST(row_number() OVER (ORDER BY {{ column }}) AS INTEGER) AS code, {{ column }}, count(*) AS lines
FROM {{ lines }} AS given
{% if column == "item" %}
WHERE item IS NOT NULL
{% endif %}
GROUP BY {{ column }}
