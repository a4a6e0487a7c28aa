{# The sets as paths of codes, rarest first. Short paths start with -1, which every basket is given, so that all
   end at one depth. A node is named after the first set below it, so a leaf is its set. The `fork` of a node
   plus a code, from -1 to the number of labels, is the `edge` of that child: one small key.
   In: sets (set_id, items), labels, depth. Out: depth, parent, code, node, edge, fork. #}
WITH paths AS (
    SELECT
        set_id,
        list_sort(list_resize(
            list_select((SELECT coalesce(list(code ORDER BY id), []) FROM {{ labels }}), items), {{ depth }}, -1
        )) AS path
    FROM {{ sets }}
),

steps AS (
    SELECT set_id, depth, path[depth] AS code, min(set_id) OVER (PARTITION BY path[:depth]) AS node
    FROM (SELECT set_id, path, unnest(range(1, {{ depth }} + 1))::INTEGER AS depth FROM paths)
),

nodes AS (
    SELECT depth, lag(node, 1, 0) OVER (PARTITION BY set_id ORDER BY depth) AS parent, code, node
    FROM steps
    QUALIFY node = set_id
),

forks AS (
    SELECT depth, parent, 1 + {{ labels.rows + 2 }} * (row_number() OVER (PARTITION BY depth ORDER BY parent) - 1) AS fork
    FROM (SELECT DISTINCT depth, parent FROM nodes)
)

SELECT nodes.*, above.fork + nodes.code AS edge, below.fork
FROM nodes
JOIN forks AS above USING (depth, parent)
LEFT JOIN forks AS below ON below.depth = nodes.depth + 1 AND below.parent = nodes.node
