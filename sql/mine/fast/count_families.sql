{# How many baskets hold all the siblings of a family, where that is frequent. Each block counts for the siblings
   that have it, so the sum is true only where `siblings` is all of them.
   In: bitmaps, min_count. Out: node (the first sibling), siblings, count. Portable. #}
{% set common = [] %}
{% for w in range(bitmaps.words) %}
{% set _ = common.append("bit_and(w%d)" % w) %}
{% endfor %}
SELECT node, siblings, {{ db.total("count") }} AS count
FROM (
    SELECT min(code) AS node, count(*) AS siblings, {{ db.popcounts(common) }} * CAST(max(weight) AS BIGINT) AS count
    FROM {{ bitmaps.table }}
    GROUP BY family, block
) AS blocks
GROUP BY node, siblings
HAVING {{ db.total("blocks.count") }} >= {{ min_count }}
