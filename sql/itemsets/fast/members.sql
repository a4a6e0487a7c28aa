{# The slots as members of a further split. slots, nodes -> (member, item, chosen, perfect, min_count) #}
SELECT slots.slot AS member, slots.item, list_append(nodes.chosen, slots.item) AS chosen, nodes.perfect, nodes.min_count
FROM {{ slots }} AS slots
JOIN {{ nodes }} AS nodes ON nodes.member = slots.problem
