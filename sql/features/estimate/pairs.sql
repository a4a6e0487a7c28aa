{# How many pairs of frequent items the baskets hold. lines, codes -> (pairs) #}
WITH sizes AS (
    SELECT count(DISTINCT codes.code) AS items
    FROM {{ lines }} AS lines
    JOIN {{ codes }} AS codes ON codes.item = lines.item
    GROUP BY lines.basket
)

SELECT CAST({{ db.divide("coalesce(sum(items * (items - 1)), 0)", 2) }} AS BIGINT) AS pairs
FROM sizes
