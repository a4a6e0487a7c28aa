{# The sets that lie in no set of `larger` with one item more or, if `same_count`, in none with
   their own count. Keys find the likely pairs, and the items confirm them.
   sets, larger (items, count) -> (items, count) #}
{% from "itemsets/key.sql" import key_of, without %}
WITH parts AS MATERIALIZED (
    SELECT rowid AS id, {{ key_of("items") }} AS key, items, count FROM {{ sets }}
),

reduced AS (
    SELECT {{ without("key", "unnest(items)") }} AS key, items, count
    FROM (SELECT {{ key_of("items") }} AS key, items, count FROM {{ larger }})
),

absorbed AS (
    SELECT parts.id
    FROM reduced
    JOIN parts USING (key{{ ", count" if same_count }})
    WHERE len(reduced.items) > len(parts.items) AND list_has_all(reduced.items, parts.items)
)

SELECT items, count FROM parts ANTI JOIN absorbed USING (id)
