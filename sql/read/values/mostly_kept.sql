{# Whether a condition holds for most rows of a sample: one block of 2,048 rows in every 64.
   In: table, condition. Out: most. #}
{% set block = 63 * 2048 %}
SELECT avg(if(({{ condition }}
), 1, 0)) > 0.5 AS most
FROM {{ table }} AS source
WHERE rowid & {{ block }} = (SELECT rowid & {{ block }} FROM {{ table }} LIMIT 1)
