{# Which of a caller's keys were found. found (place) -> (place) #}
SELECT place FROM {{ found }}
