{# How many items there are, and how many can be frequent. catalogue -> (items, frequent) #}
SELECT count(*) AS items, count(*) FILTER (WHERE lines >= {{ min_count }}) AS frequent
FROM {{ catalogue }}
