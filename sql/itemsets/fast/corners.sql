{# The smallest or the largest itemset of each cube. Without a split, `chosen` is that, in order.
   cubes -> (items, count) #}
{% if was_split %}
SELECT list_sort({{ "chosen || perfect" if largest else "chosen" }}) AS items, count
{% else %}
SELECT chosen AS items, count
{% endif %}
FROM {{ cubes }}
