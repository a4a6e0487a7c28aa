{# What each problem of a fold stands for. slots, nodes -> (problem, chosen, perfect, items) #}
SELECT problem, nodes.chosen, nodes.perfect, items
FROM (SELECT problem, list(item ORDER BY position) AS items FROM {{ slots }} GROUP BY problem)
JOIN {{ nodes }} AS nodes ON nodes.member = problem
