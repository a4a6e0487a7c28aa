{# The first problem: the empty itemset, with every item open.
   labels -> (problem, chosen, perfect, items) #}
SELECT 0 AS problem, []::INTEGER[] AS chosen, []::INTEGER[] AS perfect, list(id ORDER BY code) AS items
FROM {{ labels }}
