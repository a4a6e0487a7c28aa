{# How many baskets there are. lines (basket, item, weight?) -> (baskets) #}
SELECT CAST(coalesce(sum(weight), 0) AS BIGINT) AS baskets
FROM (
    SELECT {{ "max(weight)" if weighted else "1" }} AS weight
    {# Straight from so large a table, DuckDB runs out of memory where it should spill. #}
    FROM {{ "(SELECT * FROM %s OFFSET 0)" % lines if lines.rows > 2 ** 27 else lines }} AS lines
    GROUP BY basket {{ db.dense_groups(lines.rows // 2) }}
) AS baskets
