{# Numbers the groups of the baskets. lines (segment) -> (code, segment) #}
SELECT CAST(row_number() OVER (ORDER BY segment) AS INTEGER) AS code, segment
FROM (SELECT DISTINCT segment FROM {{ lines }}) AS segments
