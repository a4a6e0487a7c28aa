{# sets (set_id, items), counts (set_id, count) -> (items, count) #}
SELECT sets.items, coalesce(counts.count, 0) AS count
FROM {{ sets }} AS sets
LEFT JOIN {{ counts }} AS counts USING (set_id)
