{# The baskets with too many items. In: lines, most, weighted. Out: basket, weight. #}
SELECT basket, {{ "max(weight)" if weighted else "1" }} AS weight
FROM {{ lines }}
WHERE basket IN (SELECT basket FROM {{ lines }} GROUP BY basket HAVING count(item) > {{ most }})
GROUP BY basket
HAVING count(DISTINCT item) > {{ most }}
