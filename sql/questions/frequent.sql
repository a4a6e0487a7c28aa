{# The sets that reach their group's threshold. sets, wanted -> (items, count) #}
SELECT sets.items, sets.count
FROM {{ sets }} AS sets
JOIN {{ wanted }} AS wanted ON wanted.id = sets.items[1]
WHERE sets.count >= wanted.min_count
