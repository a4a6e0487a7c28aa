{# An item in every basket of its group is no generator there. sets, labels -> (items, count) #}
SELECT sets.items, sets.count
FROM {{ sets }} AS sets
JOIN {{ labels }} AS labels ON labels.id = sets.items[1]
WHERE sets.count < labels.baskets
