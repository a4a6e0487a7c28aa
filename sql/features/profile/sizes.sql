{# How many baskets there are of each size. In: sized. Out: size (ascending), baskets. #}
SELECT size, CAST(sum(weight) AS BIGINT) AS baskets
FROM {{ sized }}
GROUP BY size
ORDER BY size
