{# How many baskets of a block hold all the siblings that have the block, added up by how many those
   are. bitmaps -> (node: the first of them, siblings, count), the frequent ones #}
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
