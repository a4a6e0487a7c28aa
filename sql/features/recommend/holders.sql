{# The baskets that hold only the smallest set, which is part of all the others.
   holders (basket, weight) -> (basket, weight) #}
SELECT basket, max(weight) AS weight
FROM {{ holders }} AS holders
GROUP BY basket
HAVING count(*) = 1
