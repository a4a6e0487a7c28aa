{# How many baskets there are. lines (basket, item, weight?) -> (baskets) #}
{% if weighted %}
SELECT CAST(coalesce(sum(weight), 0) AS BIGINT) AS baskets
FROM (SELECT max(weight) AS weight FROM {{ lines }} GROUP BY basket) AS baskets
{% else %}
SELECT count(DISTINCT basket) AS baskets FROM {{ lines }} {{ db.dense_groups(lines) }}
{% endif %}
