{# Drops the sets that are another one less an item: most of those that are not maximal. A superset of
   one that is left has `needed` items or more: two more than itself, unless two keys collided.
   In: sets. Out: items, count, needed. #}
{% from "mine/key.sql" import is_within, key_of, without %}
WITH keyed AS MATERIALIZED (
    SELECT rowid AS id, {{ key_of("items") }} AS key, items, count FROM {{ sets }}
),

reduced AS (
    SELECT id, {{ without("key", "unnest(items)") }} AS key FROM keyed
),

witnesses AS (
    SELECT part.id, min(reduced.id) AS whole
    FROM reduced
    JOIN keyed AS part USING (key)
    GROUP BY part.id
)

SELECT part.items, part.count, len(part.items) + CASE WHEN whole.id IS NULL THEN 2 ELSE 1 END AS needed
FROM keyed AS part
LEFT JOIN witnesses USING (id)
LEFT JOIN keyed AS whole ON whole.id = witnesses.whole
WHERE whole.id IS NULL OR len(whole.items) <= len(part.items) OR NOT {{ is_within("part.items", "whole.items") }}
