{# Tries ways to read text. In: values (cell), readings (expressions over cell).
   Out: for each reading, a value that it cannot read, or NULL if it reads them all. #}
SELECT
{% for reading in readings %}
    (SELECT cell FROM {{ values }} WHERE ({{ reading }}) IS NULL LIMIT 1) AS misfit_{{ loop.index }},
{% endfor %}
