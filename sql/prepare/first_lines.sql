{# How many baskets the first lines touch. lines -> (baskets, lines) #}
SELECT count(DISTINCT basket) AS baskets, count(*) AS lines
FROM (SELECT basket FROM {{ lines }} LIMIT 10000) AS sample
