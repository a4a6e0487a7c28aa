{# Each item also answers to its id in the source, unless that is something's name.
   names (id, name), items (id, name) of the nodes that are items, ids (id, label) -> (id, name) #}
FROM {{ names }}
UNION ALL
SELECT items.id, ids.id
FROM {{ items }} AS items
JOIN {{ ids }} AS ids ON ids.label = items.name
WHERE ids.id NOT IN (SELECT name FROM {{ names }})
