{# For the next closed sets of the search, the prefixes of their supersets that end before the
   item which led to them, each with the first superset to have it. This is a conditional
   FP-tree, with `min` for `sum`. Each closed set is led to by one move that skips nothing.
   In: paths (at first), prefixes (of the level before, or none), moves (likewise), nodes.
   Out: source, node, target. #}
WITH met AS (
    {% if prefixes %}
    SELECT moves.target AS source, unnest(nodes.above) AS node, prefixes.target
    FROM {{ prefixes }} AS prefixes
    JOIN {{ moves }} AS moves ON moves.source = prefixes.source AND moves.item = prefixes.node >> 32
    JOIN {{ nodes }} AS nodes USING (node)
    WHERE moves.skipped = 0 AND moves.gain > 0
    {% else %}
    SELECT 0 AS source, unnest(path) AS node, id AS target FROM {{ paths }}
    {% endif %}
)

SELECT source, node, min(target) AS target FROM met GROUP BY source, node
