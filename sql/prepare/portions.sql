{# Cuts the basket keys into ranges with about as many lines each. sample -> (portion, first) #}
SELECT portion, min(basket) AS first
FROM (SELECT basket, ntile({{ portions }}) OVER (ORDER BY basket) - 1 AS portion FROM {{ sample }})
GROUP BY portion
