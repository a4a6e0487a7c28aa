{# Itemsets with their keys, and the empty set. sets (items, count) -> (key, items, count) #}
{% from "itemsets/key.sql" import key_of %}
SELECT {{ key_of("items", salt) }} AS key, items, count FROM {{ sets }}
UNION ALL
SELECT 0::UBIGINT, []::INTEGER[], {{ baskets }}
