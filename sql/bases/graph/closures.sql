{# The closure of each frequent set of a column, by following the moves from its last item to its
   first. A walk that enters a large closed set ends there if that holds all its items.
   In: sets, column, moves, closed. Out: set (the rowid), closure. #}
WITH RECURSIVE jumps AS MATERIALIZED (
    SELECT moves.source, moves.item, moves.target, large.codes AS large
    FROM {{ moves }} AS moves
    LEFT JOIN (FROM {{ closed }} WHERE size > 64) AS large ON large.id = moves.target AND moves.gain > 0
),

walk (set, codes, remaining, closure) AS (
    SELECT rowid, {{ column }}, len({{ column }}), 0 FROM {{ sets }}

    UNION ALL

    SELECT
        walk.set,
        walk.codes,
        CASE
            WHEN jumps.large IS NULL THEN walk.remaining - 1
            WHEN list_has_all(jumps.large, walk.codes) THEN 0
            ELSE walk.remaining - 1
        END,
        jumps.target
    FROM walk
    JOIN jumps ON jumps.source = walk.closure AND jumps.item = walk.codes[walk.remaining]
)

SELECT set, closure FROM walk WHERE remaining = 0
