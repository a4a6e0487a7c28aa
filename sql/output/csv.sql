{# The lines of a CSV file. In: rows, columns. Out: line. #}
{% import 'output/cells.sql' as cells %}
WITH spelled AS (
    SELECT
    {% for column in columns %}
        {{ cells.cell(column) }} AS {{ column }},
    {% endfor %}
    FROM {{ rows }}
)
SELECT concat(
{% for column in columns %}
    {% if column.is_number %}
    {{ column }},
    {% else %}
    {# Some spreadsheets split at semicolons, so those are quoted too. #}
    CASE WHEN regexp_matches({{ column }}, '[",;]')
        THEN '"' || replace({{ column }}, '"', '""') || '"' ELSE {{ column }} END,
    {% endif %}
    {{ 'chr(10)' if loop.last else "','," }}
{% endfor %}
) AS line
FROM spelled
