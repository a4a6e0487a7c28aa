{# Numbers each column's values from 1. NULL becomes 0, so it equals NULL and nothing else.
   In: copy (c0, c1 and so on), columns. Out: those columns, weight. Portable. #}
SELECT
{% for column in columns %}
    coalesce(d{{ column }}.code, 0) AS c{{ column }},
{% endfor %}
    1 AS weight
FROM {{ copy }} AS cells
{% for column in columns %}
LEFT JOIN (
    SELECT value, CAST(row_number() OVER (ORDER BY value) AS INTEGER) AS code
    FROM (SELECT DISTINCT c{{ column }} AS value FROM {{ copy }} WHERE c{{ column }} IS NOT NULL) AS seen
) AS d{{ column }} ON d{{ column }}.value = cells.c{{ column }}
{% endfor %}
