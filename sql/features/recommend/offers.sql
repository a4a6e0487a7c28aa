{# Each item that an antecedent leads to, by its best rule. `offer` numbers them best first, and `turn` does so
   for each antecedent. In: rules, sets (set_id, items), vocabulary. Out: offer, set_id, code, turn, position. #}
{% from "features/binding/items.sql" import ITEMSETS %}
WITH offered AS (
    SELECT set_id, id, min(position) AS position
    FROM (SELECT position, {{ ITEMSETS.antecedent_count }} AS items, unnest(consequent) AS id FROM {{ rules }})
    JOIN {{ sets }} USING (items)
    GROUP BY ALL
)

SELECT
    CAST(row_number() OVER (ORDER BY position, item) AS INTEGER) AS offer,
    set_id,
    id - 1 AS code,
    CAST(row_number() OVER (PARTITION BY set_id ORDER BY position, item) AS INTEGER) AS turn,
    position
FROM offered
JOIN (SELECT id, min(item) AS item FROM {{ vocabulary }} GROUP BY id) USING (id)
