{# Rows that lack something. In: table (basket, and item if `items`). Out: no_basket, no_item. #}
SELECT
    count(*) FILTER (WHERE basket IS NULL) AS no_basket,
{% if items %}
    count(*) FILTER (WHERE basket IS NOT NULL AND item IS NULL) AS no_item
{% else %}
    0 AS no_item
{% endif %}
FROM {{ table }}
WHERE basket IS NULL{{ " OR item IS NULL" if items }}
