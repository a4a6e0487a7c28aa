{# picks (basket, offer, place), offers, rules (sqlmine_position, ...), keys
   -> (the basket's key, rank, item, the rule's `columns`) #}
{% from "recommend/keys.sql" import key_columns %}
SELECT
    {% if keys %}
    {{ key_columns("picks.basket", keys, grouped) }},
    {% endif %}
    picks.place AS rank,
    offers.item,
    {% for column in columns %}
    rules.{{ column }},
    {% endfor %}
FROM {{ picks }} AS picks
JOIN {{ offers }} AS offers USING (offer)
JOIN {{ rules }} AS rules ON rules.sqlmine_position = offers.position
ORDER BY {{ "ALL" if keys | length > 1 else "picks.basket, picks.place" }}
