{# For each set, how many occasions waited each number of days until all its right side was bought. A customer
   is counted at their first such occasion.
   In: holders (set_id, basket, weight), awaited (set_id, item), lines (basket, item, days), span.
   Out: set_id, days, occasions, customers. Portable. #}
WITH waits AS (
    SELECT holders.set_id, holders.basket, max(holders.weight) AS weight, max(lines.days) AS days
    FROM {{ holders }} AS holders
    JOIN {{ db.small(awaited) }} AS awaited ON awaited.set_id = holders.set_id
    JOIN (
        SELECT basket, item, days FROM {{ lines }} WHERE item IN (SELECT item FROM {{ awaited }})
    ) AS lines ON lines.basket = holders.basket AND lines.item = awaited.item
    GROUP BY holders.set_id, holders.basket
),

turns AS (
    SELECT *, row_number() OVER (PARTITION BY set_id, {{ db.divide("basket", span) }} ORDER BY basket) AS turn
    FROM waits
)

SELECT
    set_id,
    days,
    CAST(sum(weight) AS BIGINT) AS occasions,
    CAST(sum(CASE WHEN turn = 1 THEN weight ELSE 0 END) AS BIGINT) AS customers
FROM turns
GROUP BY set_id, days
