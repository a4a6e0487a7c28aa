{# Sets with their groups, in the order of these. sets, labels -> (items, count, part, baskets) #}
SELECT sets.items, sets.count, labels.part, labels.baskets
FROM {{ sets }} AS sets
JOIN {{ labels }} AS labels ON labels.id = sets.items[1]
ORDER BY labels.part
