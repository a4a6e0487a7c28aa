{# The first problem: the empty itemset, with every item open.
   labels -> (problem, chosen, perfect, items) #}
SELECT 0 AS problem, []::INTEGER[] AS chosen, []::INTEGER[] AS perfect, list_sort(list(id::BIGINT * 64 + code)) AS items
FROM {{ labels }}
