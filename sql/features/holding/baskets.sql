{# The baskets that hold only the smallest set, which is part of all the others.
   In: holders (basket, weight). Out: basket, weight. Portable. #}
{% macro holders(holders) %}
SELECT basket, max(weight) AS weight FROM {{ holders }} AS holders GROUP BY basket HAVING count(*) = 1
{% endmacro %}

{# Their keys, in order. In: baskets, keys (quoted names by column), weighted. Out: the key, any weight. #}
{% macro listed(baskets, keys, weighted) %}
SELECT {% for column, name in keys.items() %}baskets.{{ column }} AS {{ name }}, {% endfor %}{{ "baskets.weight" if weighted }}
FROM {{ baskets }} AS baskets
ORDER BY ALL
{% endmacro %}
