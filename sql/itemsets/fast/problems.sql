{# What each problem of a fold stands for. `items` has 64 * id + position for each, ascending.
   slots, nodes -> (problem, chosen, perfect, items) #}
SELECT problem, nodes.chosen, nodes.perfect, items
FROM (SELECT problem, list_sort(list(item::BIGINT * 64 + position)) AS items FROM {{ slots }} GROUP BY problem)
JOIN {{ nodes }} AS nodes ON nodes.member = problem
