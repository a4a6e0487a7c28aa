{# How many nodes the next level has, and how many pairs of siblings. links -> (nodes, candidates) #}
SELECT coalesce(sum(size), 0)::BIGINT AS nodes, coalesce(sum(size * (size - 1) // 2), 0)::BIGINT AS candidates
FROM (SELECT count(*) AS size FROM {{ links }} WHERE slot IS NOT NULL GROUP BY parent)
