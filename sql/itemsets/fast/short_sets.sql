{# The frequent items and pairs of the first split. pairs, labels -> (items, count) #}
SELECT list_sort(list_distinct([one.id, other.id])) AS items, pairs.count
FROM {{ pairs }} AS pairs
JOIN {{ labels }} AS one ON one.code = pairs.member
JOIN {{ labels }} AS other ON other.code = pairs.partner
