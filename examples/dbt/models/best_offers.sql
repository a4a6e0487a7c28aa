-- For each product, the one that goes with it best.
SELECT antecedent[1] AS product, arg_max(consequent[1], lift) AS offer
FROM {{ ref("rules") }}
WHERE len(antecedent) = 1 AND len(consequent) = 1
GROUP BY ALL
