{# Numbers the groups from 0, the one with no value first. lines -> (part, segment, baskets) #}
WITH sizes AS (
    SELECT segment, CAST({{ "sum(weight)" if weighted else "count(*)" }} AS BIGINT) AS baskets
    FROM (
        SELECT segment{{ ", max(weight) AS weight" if weighted }} FROM {{ lines }} GROUP BY basket, segment
    ) AS baskets
    GROUP BY segment
)

SELECT CAST(row_number() OVER (ORDER BY segment NULLS FIRST) - 1 AS BIGINT) AS part, segment, baskets
FROM sizes
