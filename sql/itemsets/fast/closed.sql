{# A cube's largest set is closed, unless an item that a split passed over is in all its baskets.
   Adding the last such item gives the largest set of another cube, which chose it in a split.
   cubes -> (items, count) #}
{% from "itemsets/key.sql" import key_of, without %}
WITH largest AS MATERIALIZED (
    SELECT
        rowid AS id,
        list_sort(chosen || perfect) AS items,
        {{ key_of("items") }} AS key,
        count,
        chosen[:splits] AS split_items
    FROM {{ cubes }}
),

reduced AS (
    SELECT {{ without("key", "unnest(split_items)") }} AS key, items, count FROM largest
),

absorbed AS (
    SELECT part.id
    FROM largest AS part
    JOIN reduced AS whole USING (key, count)
    WHERE len(whole.items) > len(part.items) AND list_has_all(whole.items, part.items)
)

SELECT items, count FROM largest ANTI JOIN absorbed USING (id)
