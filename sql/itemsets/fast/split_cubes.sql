{# What a split has settled: its members, and the links that got no slot. nodes, links, slots -> cubes #}
SELECT chosen, perfect, count, {{ depth + 1 }} AS splits FROM {{ nodes }}

UNION ALL

SELECT list_append(nodes.chosen, links.item), nodes.perfect, links.count, {{ depth + 1 }}
FROM {{ links }} AS links
JOIN {{ nodes }} AS nodes USING (member)
{% if slots %}
ANTI JOIN {{ slots }} AS slots ON slots.problem = links.member AND slots.partner = links.partner
{% endif %}
