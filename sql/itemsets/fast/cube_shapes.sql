{# How many cubes have each shape. cubes -> (chosen, perfect, cubes) #}
SELECT len(chosen) AS chosen, len(perfect) AS perfect, count(*) AS cubes
FROM {{ cubes }}
GROUP BY ALL
