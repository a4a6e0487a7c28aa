{# The closure of each frequent set of a column, by following the moves from its last item to its first.
   sets, moves -> (set: the rowid, closure) #}
WITH RECURSIVE walk (set, codes, remaining, closure) AS (
    SELECT rowid, {{ column }}, len({{ column }}), 0 FROM {{ sets }}

    UNION ALL

    SELECT walk.set, walk.codes, walk.remaining - 1, moves.target
    FROM walk
    JOIN {{ moves }} AS moves ON moves.source = walk.closure AND moves.item = walk.codes[walk.remaining]
)

SELECT set, closure FROM walk WHERE remaining = 0
