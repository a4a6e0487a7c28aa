{# baskets (basket, weight), keys -> (the basket's key, weight?) #}
{% from "recommend/keys.sql" import key_columns %}
SELECT {{ key_columns("baskets.basket", keys, grouped) }}{{ ", baskets.weight" if weighted }}
FROM {{ baskets }} AS baskets
ORDER BY ALL
