{# Some basket whose lines differ in weight. In: lines (basket, weight). Out: basket. #}
SELECT basket FROM {{ lines }} GROUP BY basket HAVING min(weight) <> max(weight) LIMIT 1
