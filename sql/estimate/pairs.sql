{# How many pairs of frequent items the baskets hold. lines, catalogue -> (pairs) #}
WITH sizes AS (
    SELECT count(DISTINCT lines.item) AS items
    FROM {{ lines }} AS lines
    JOIN {{ catalogue }} AS catalogue ON catalogue.item = lines.item
    WHERE catalogue.lines >= {{ min_count }}
    GROUP BY lines.basket
)

SELECT CAST({{ db.divide("coalesce(sum(items * (items - 1)), 0)", 2) }} AS BIGINT) AS pairs
FROM sizes
