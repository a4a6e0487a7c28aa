{# Tries ways to read text. In: values (cell), readings (name -> expression over cell).
   Out: for each name, a value that it cannot read, or NULL if it reads them all. #}
SELECT
{% for name, value in readings.items() %}
    (SELECT cell FROM {{ values }} WHERE ({{ value }}) IS NULL LIMIT 1) AS "{{ name }}",
{% endfor %}
