{# Lines with ids for items, and one more for each basket's group. Other items become NULL.
   lines, meanings (item, id), groups (group_value, id) or none -> (basket, item, weight?) #}
{% set weight = ", lines.weight" if weighted else "" %}
SELECT lines.basket, meanings.id AS item{{ weight }}
FROM {{ lines }} AS lines
LEFT JOIN {{ meanings }} AS meanings ON meanings.item = lines.item
{% if groups %}
UNION ALL
SELECT lines.basket, scopes.id AS item{{ weight }}
FROM {{ lines }} AS lines
JOIN {{ groups }} AS scopes ON scopes.group_value = lines.group_value
UNION ALL
SELECT lines.basket, scopes.id AS item{{ weight }}
FROM {{ lines }} AS lines
JOIN {{ groups }} AS scopes ON scopes.group_value IS NULL AND lines.group_value IS NULL
{% endif %}
