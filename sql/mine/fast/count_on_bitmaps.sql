{# Counts the frequent pairs of siblings by AND.
   In: bitmaps, min_count, shares. Out: node, partner, count. Portable. #}
{% from "mine/fast/pairs.sql" import in_shares, on_bitmaps %}
{% call(rows) in_shares(bitmaps.table, db.divide("family - block", 2 ** 32), shares) %}
{% if bitmaps.blocks == 1 %}
SELECT node, partner, CAST(count AS BIGINT) AS count
FROM ({{ on_bitmaps(bitmaps, "<", rows) }}) AS pairs
WHERE count >= {{ min_count }}
{% else %}
SELECT node, partner, {{ db.total("count") }} AS count
FROM ({{ on_bitmaps(bitmaps, "<", rows) }}) AS pairs
GROUP BY node, partner
HAVING {{ db.total("pairs.count") }} >= {{ min_count }}
{% endif %}
{% endcall %}
