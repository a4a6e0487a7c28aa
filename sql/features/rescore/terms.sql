{# What each item of the baskets is mined as.
   In: paths (code, node), labels (id, item), items (id: the nodes that are items). Out: code, item, is_item. #}
SELECT paths.code, labels.item, labels.id IN (SELECT id FROM {{ items }}) AS is_item
FROM {{ paths }} AS paths
JOIN {{ labels }} AS labels ON labels.id = paths.node
