{# How many baskets have each number of items. In: lines. Out: size, baskets. Portable. #}
SELECT size, CAST(sum(weight) AS BIGINT) AS baskets
FROM (
    SELECT count(DISTINCT item) AS size, {{ "max(weight)" if lines.weighted else "1" }} AS weight
    FROM {{ lines }}
    GROUP BY basket
) AS baskets
GROUP BY size
