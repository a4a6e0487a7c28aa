{# The baskets that hold the one set or, of two sets, only the smaller.
   holders (basket, weight) -> (basket, weight) #}
SELECT basket, max(weight) AS weight
FROM {{ holders }} AS holders
GROUP BY basket
HAVING count(*) = 1
