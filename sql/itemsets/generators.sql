{# The sets whose count rises when any item is taken away.
   keyed, which holds every subset of its sets -> (items, count) #}
{% from "itemsets/key.sql" import without %}
WITH reduced AS (
    SELECT key AS whole, {{ without("key", "unnest(items)", salt) }} AS key, count FROM {{ keyed }}
),

redundant AS (
    SELECT whole AS key FROM reduced SEMI JOIN {{ keyed }} USING (key, count)
)

SELECT items, count FROM {{ keyed }} ANTI JOIN redundant USING (key) WHERE len(items) > 0
