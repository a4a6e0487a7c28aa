{# The categories above each node, mined or not. nodes, lineage, above -> (id, category) #}
SELECT nodes.id, lineage.category
FROM {{ nodes }} AS nodes
JOIN {{ lineage }} AS lineage ON lineage.item = nodes.name AND NOT nodes.is_category
UNION
SELECT nodes.id, above.ancestor
FROM {{ nodes }} AS nodes
JOIN {{ above }} AS above ON above.category = nodes.name AND nodes.is_category
