{# Whether a condition holds for most rows of a sample. The first rows serve where the sample is empty.
   In: table, condition. Out: most. #}
SELECT avg(if(({{ condition }}
), 1, 0)) > 0.5 AS most
FROM ((FROM {{ table }} LIMIT 100) UNION ALL (FROM {{ table }} USING SAMPLE 2 PERCENT (system, 1))) AS source
