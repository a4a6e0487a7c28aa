{# Each item that an antecedent leads to, by its best rule, numbered best first.
   rules, conditions, sets (set_id, items), vocabulary -> (offer, set_id, code, turn: among those of its set, position, item, item_id) #}
WITH offered AS (
    SELECT sets.set_id, goods.id, min(position) AS position
    FROM (SELECT position, unnest(consequent) AS id FROM {{ rules }}) AS goods
    JOIN {{ conditions }} USING (position)
    JOIN {{ sets }} AS sets USING (items)
    GROUP BY ALL
)

SELECT
    CAST(row_number() OVER (ORDER BY position, item) AS INTEGER) AS offer,
    set_id,
    id - 1 AS code,
    CAST(row_number() OVER (PARTITION BY set_id ORDER BY position, item) AS INTEGER) AS turn,
    position,
    item,
    item_id
FROM offered
JOIN (SELECT DISTINCT ON (id) id, item, item_id FROM {{ vocabulary }} ORDER BY id, item) USING (id)
