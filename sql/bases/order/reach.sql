{# For the next closed sets of the search, the prefixes of their supersets that end before the
   item which led to them, each with the first superset to have it. This is a conditional
   FP-tree, with `min` for `sum`. Each closed set is led to by one move that skips nothing.
   paths, or nodes with the reach and moves of the level before -> (source, node, target) #}
WITH prefixes AS (
    {% if reach %}
    SELECT moves.target AS source, unnest(nodes.above) AS node, reach.target
    FROM {{ reach }} AS reach
    JOIN {{ moves }} AS moves ON moves.source = reach.source AND moves.item = reach.node >> 32
    JOIN {{ nodes }} AS nodes USING (node)
    WHERE moves.skipped = 0 AND moves.gain > 0
    {% else %}
    SELECT 0 AS source, unnest(path) AS node, id AS target FROM {{ paths }}
    {% endif %}
)

SELECT source, node, min(target) AS target FROM prefixes GROUP BY source, node
