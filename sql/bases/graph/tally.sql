{# Counts itemsets by their closure, one step further than `previous`. Read from its last item, an
   itemset is a walk along the moves. A step stands for several: each item that comes with it and
   is not yet passed may be in the set or not. `splits` counts the sets each with a subset of what it implies.
   In: previous (or none), moves, closed. Out: closure, item, sets, splits. #}
{% from "bases/graph/lists.sql" import beyond %}
{% if previous %}
SELECT
    moves.target AS closure,
    moves.item,
    sum(previous.sets * 2 ** (moves.gain - moves.skipped - 1)) AS sets,
    sum(previous.splits * 3 ** (moves.gain - moves.skipped - 1) * 2 ** moves.skipped) AS splits
FROM {{ previous }} AS previous
JOIN {{ moves }} AS moves ON moves.source = previous.closure AND moves.item < previous.item
WHERE moves.gain > 0
GROUP BY moves.target, moves.item
{% else %}
SELECT id AS closure, {{ beyond() }} AS item, 2 ** size AS sets, 3 ** size AS splits
FROM {{ closed }}
WHERE id = 0
{% endif %}
