{# What each item of the baskets is mined as. paths (code, node), labels (id, item) -> (code, item) #}
SELECT paths.code, labels.item
FROM {{ paths }} AS paths
JOIN {{ labels }} AS labels ON labels.id = paths.node
