{# Equal rows as one. rows -> (c0, c1, ..., weight) #}
SELECT c{{ columns | join(", c") }}, count(*) AS weight
FROM {{ rows }}
GROUP BY c{{ columns | join(", c") }}
