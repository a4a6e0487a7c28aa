{# Lines with ids for items, and more with the id of the basket's group. Other items become NULL.
   In: lines, item_ids (item, id), group_ids (group_value, id; or none). Out: basket, item, any weight. Portable. #}
{% set weight = ", lines.weight" if lines.weighted else "" %}
SELECT lines.basket, ids.id AS item{{ weight }}
FROM {{ lines }} AS lines
LEFT JOIN {{ item_ids }} AS ids ON ids.item = lines.item
{% for is_null in [false, true] if group_ids %}
UNION ALL
SELECT lines.basket, ids.id AS item{{ weight }}
FROM {{ lines }} AS lines
JOIN {{ group_ids }} AS ids ON ids.group_value {{ "IS NULL AND lines.group_value IS NULL" if is_null else "= lines.group_value" }}
{% endfor %}
