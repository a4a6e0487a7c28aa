{# How many baskets there are. lines (basket, item, weight?) -> (baskets) #}
SELECT CAST(coalesce(sum(weight), 0) AS BIGINT) AS baskets
FROM (
    SELECT {{ "max(weight)" if weighted else "1" }} AS weight
    FROM {{ lines }}
    GROUP BY basket {{ db.dense_groups(lines.rows // 2) }}
) AS baskets
