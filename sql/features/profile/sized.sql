{# How many items each basket has. In: lines, weighted. Out: basket, size, weight. #}
SELECT basket, count(DISTINCT item) AS size, {{ "max(weight)" if weighted else "1" }} AS weight
FROM {{ lines }}
GROUP BY basket
