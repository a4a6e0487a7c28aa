{# Counts the frequent pairs of siblings by AND. In: bitmaps, min_count. Out: node, partner, count. Portable. #}
{% from "mine/fast/pairs.sql" import on_bitmaps %}
{% if bitmaps.blocks == 1 %}
SELECT node, partner, CAST(count AS BIGINT) AS count
FROM ({{ on_bitmaps(bitmaps, "<") }}) AS pairs
WHERE count >= {{ min_count }}
{% else %}
SELECT node, partner, {{ db.total("count") }} AS count
FROM ({{ on_bitmaps(bitmaps, "<") }}) AS pairs
GROUP BY node, partner
HAVING {{ db.total("pairs.count") }} >= {{ min_count }}
{% endif %}
