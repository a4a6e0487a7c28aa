{# How many itemsets a search found. sets (items, count) -> (itemsets) #}
SELECT count(*) AS itemsets
FROM {{ sets }}
{% if max_length is not none %}
WHERE len(items) <= {{ max_length }}
{% endif %}
