{# Closed sets with ids in place of their items. sets (items, count), labels -> (items, count) #}
SELECT list_sort(list(labels.id)) AS items, any_value(lines.count) AS count
FROM (SELECT rowid AS set, count, unnest(items) AS item FROM {{ sets }}) AS lines
JOIN {{ labels }} AS labels USING (item)
GROUP BY lines.set
