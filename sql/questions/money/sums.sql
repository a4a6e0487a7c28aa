{# Atoms travel as an array, so that no planner can pair them with all baskets first.
   holders (set_id, basket), members, worth -> (set_id, item_value, basket_value) #}
WITH packed AS (
    SELECT set_id, {{ db.collect("atom") }} AS atoms FROM {{ members }} GROUP BY set_id
),

held AS (
    SELECT holders.set_id, holders.basket, {{ db.explode("packed.atoms") }} AS atom
    FROM {{ holders }} AS holders
    JOIN packed ON packed.set_id = holders.set_id
)

SELECT
    held.set_id,
    CAST(sum(CASE WHEN held.atom >= 0 THEN worth.worth END) AS DECIMAL(38, 9)) AS item_value,
    CAST(sum(CASE WHEN held.atom < 0 THEN worth.worth END) AS DECIMAL(38, 9)) AS basket_value
FROM held
JOIN {{ worth }} AS worth ON worth.basket = held.basket AND worth.atom = held.atom
GROUP BY held.set_id
