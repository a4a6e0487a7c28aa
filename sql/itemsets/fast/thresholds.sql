{# The least count in each problem, where groups have their own. slots -> (problem, min_count) #}
SELECT DISTINCT parent AS problem, min_count FROM {{ slots }}
