{# A generator with an anchor is one among the anchor's baskets too, or is so without its only anchor.
   sets: the generators among those baskets; wanted -> (items), candidates and their subsets #}
WITH anchors AS (
    SELECT id, part FROM {{ wanted }} WHERE mask & {{ anchor }} <> 0
),

unanchored AS (
    SELECT sets.items, wanted.part
    FROM {{ sets }} AS sets
    JOIN {{ wanted }} AS wanted ON wanted.id = sets.items[1]
    WHERE sets.rowid NOT IN (
        SELECT set_id FROM (SELECT rowid AS set_id, unnest(items) AS id FROM {{ sets }}) SEMI JOIN anchors USING (id)
    )
)

SELECT items FROM {{ sets }}
UNION ALL
SELECT [id] FROM anchors
UNION ALL
SELECT list_sort(list_append(items, id)) FROM unanchored JOIN anchors USING (part)
