{# Each cart's picks with their items and rules.
   In: picks, offers, vocabulary, rules, columns (of the rules), keys (quoted names by column), with_ids.
   Out: the cart's key, rank, item, those columns, any item_id. #}
SELECT
    {% for column, name in keys.items() %}
    picks.{{ column }} AS {{ name }},
    {% endfor %}
    picks.place AS rank,
    known.item,
    {% for column in columns %}
    rules.{{ column }},
    {% endfor %}
    {{ "known.item_id" if with_ids }}
FROM {{ picks }} AS picks
JOIN {{ offers }} AS offers USING (offer)
JOIN (SELECT DISTINCT ON (id) * FROM {{ vocabulary }} ORDER BY id, item) AS known ON known.id = offers.code + 1
JOIN {{ rules }} AS rules ON rules.sqlmine_position = offers.position
ORDER BY {% for column in keys %}picks.{{ column }}, {% endfor %}picks.place
