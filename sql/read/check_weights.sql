{# What is wrong with the weights. In: lines (basket, weight), most.
   Out: absent, weightless and uneven (how many baskets), unfit (a weight),
   total (of the weights that are in range). #}
WITH baskets AS (
    SELECT basket, min(weight) AS low, max(weight) AS high, count(*) - count(weight) AS absent
    FROM {{ lines }}
    GROUP BY basket
)

SELECT
    count(*) FILTER (WHERE absent > 0) AS absent,
    count(*) FILTER (WHERE high = 0) AS weightless,
    min(low) FILTER (WHERE low < 0 OR low > {{ most }} OR low <> floor(low)) AS unfit,
    sum(CASE WHEN high BETWEEN 0 AND {{ most }} THEN CAST(high AS DECIMAL(20, 0)) ELSE 0 END) AS total,
    count(*) FILTER (WHERE low <> high) AS uneven
FROM baskets
