{# The baskets that a caller's keys mean, each once. found (basket) -> (value) #}
SELECT DISTINCT basket AS value FROM {{ found }}
