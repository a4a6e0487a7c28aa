{# picks (the key's columns, offer, place), offers, rules (sqlmine_position, ...), keys (column -> quoted name)
   -> (the basket's key, rank, item, the rule's `columns`, item_id if `with_ids`) #}
SELECT
    {% for column, name in keys.items() %}
    picks.{{ column }} AS {{ name }},
    {% endfor %}
    picks.place AS rank,
    offers.item,
    {% for column in columns %}
    rules.{{ column }},
    {% endfor %}
    {{ "offers.item_id" if with_ids }}
FROM {{ picks }} AS picks
JOIN {{ offers }} AS offers USING (offer)
JOIN {{ rules }} AS rules ON rules.sqlmine_position = offers.position
ORDER BY {% for column in keys %}picks.{{ column }}, {% endfor %}picks.place
