-- Lists each rule whose count differs from a plain recount, and a last row if there is no rule.
WITH baskets AS (
    SELECT list(product) AS products FROM {{ ref("order_lines") }} GROUP BY order_id
)

SELECT antecedent, consequent
FROM {{ ref("rules") }}
WHERE count <> (SELECT count(*) FROM baskets WHERE products @> (antecedent || consequent))
UNION ALL
SELECT NULL, NULL WHERE NOT EXISTS (FROM {{ ref("rules") }})
