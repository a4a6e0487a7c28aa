{# For each rule, how many occasions waited each number of days until all its consequent was bought. A customer
   is counted at their first such occasion.
   In: holders (set_id, basket, weight: of the antecedents), awaited (rule_id, set_id, item, size),
   lines (basket, item, days), span. Out: rule_id, days, occasions, customers. Portable. #}
WITH followed AS (
    SELECT holders.set_id, holders.basket, holders.weight, later.item, later.days
    FROM {{ holders }} AS holders
    JOIN (
        SELECT basket, item, days FROM {{ lines }} WHERE item IN (SELECT item FROM {{ awaited }})
    ) AS later ON later.basket = holders.basket
    OFFSET 0
),

waits AS (
    SELECT awaited.rule_id, followed.basket, max(followed.weight) AS weight, max(followed.days) AS days
    FROM followed
    JOIN {{ db.small(awaited) }} AS awaited ON awaited.set_id = followed.set_id AND awaited.item = followed.item
    GROUP BY awaited.rule_id, followed.basket
    HAVING count(*) = max(awaited.size)
),

turns AS (
    SELECT *, row_number() OVER (PARTITION BY rule_id, {{ db.divide("basket", span) }} ORDER BY basket) AS turn
    FROM waits
)

SELECT
    rule_id,
    days,
    CAST(sum(weight) AS BIGINT) AS occasions,
    CAST(sum(CASE WHEN turn = 1 THEN weight ELSE 0 END) AS BIGINT) AS customers
FROM turns
GROUP BY rule_id, days
