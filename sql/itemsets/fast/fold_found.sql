{# The results in a state. state -> (problem, chosen, perfect, count) #}
SELECT problem, chosen, marks AS perfect, weight AS count
FROM {{ state }}
WHERE rest = 0
