{# Lays the closed sets into a prefix tree. In sorted order, a set opens a node at each depth past
   the prefix that it shares with the set before. A node's high half is its item.
   In: closed. Out: id, path (its nodes from the root), shared (how many of them an earlier set opened). #}
WITH neighbours AS (
    SELECT
        id,
        codes,
        row_number() OVER sorted AS place,
        lag(codes, 1, []) OVER sorted AS before
    FROM {{ closed }}
    WINDOW sorted AS (ORDER BY codes)
),

branched AS MATERIALIZED (
    SELECT
        id,
        codes,
        place,
        list_position(
            list_transform(codes, lambda item, depth: item IS DISTINCT FROM before[depth]), true
        ) - 1 AS shared
    FROM neighbours
),

visits AS (
    SELECT
        id,
        (item::BIGINT << 32) + max(CASE WHEN depth > shared THEN place END) OVER (
            PARTITION BY depth ORDER BY place ROWS UNBOUNDED PRECEDING
        ) AS node
    FROM (
        SELECT id, place, shared, unnest(codes) AS item, generate_subscripts(codes, 1) AS depth
        FROM branched
    )
)

SELECT id, path, shared
FROM (SELECT id, list_sort(list(node)) AS path FROM visits GROUP BY id)
JOIN branched USING (id)
