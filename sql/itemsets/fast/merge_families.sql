{# Siblings that are frequent all together have no other maximal set, so they become one node.
   families (node, siblings, count), nodes -> nodes #}
WITH whole AS (
    SELECT parent, min(node) AS node, count(*) AS siblings, max(min_count) AS min_count FROM {{ nodes }} GROUP BY parent
),

frequent AS (
    SELECT parent, node, count FROM whole JOIN {{ families }} USING (node, siblings) WHERE count >= min_count
),

merged AS (
    SELECT frequent.node, parent, flatten(list(list_append(twins, item))) AS items, frequent.count, min_count
    FROM {{ nodes }}
    JOIN frequent USING (parent)
    GROUP BY ALL
)

SELECT node, parent, item, twins, count, min_count FROM {{ nodes }} ANTI JOIN frequent USING (parent)
UNION ALL
SELECT node, parent, items[1], items[2:], count, min_count FROM merged
