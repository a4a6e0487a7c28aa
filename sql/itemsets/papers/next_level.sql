{# Closure's second level, read off the matrix: each frequent candidate with one later item.
   survivors (set_id, items), entries (set_id, item, count) -> (items, count) #}
SELECT list_sort(list_append(survivors.items, entries.item)) AS items, entries.count
FROM {{ entries }} AS entries
JOIN {{ survivors }} AS survivors USING (set_id)
WHERE NOT list_contains(survivors.items, entries.item)
