{# Each item also answers to the other words that mean it, such as its id, unless they are something's name.
   In: names (id, name), items (id, name: the nodes that are items), called (word, label). Out: id, name. #}
FROM {{ names }}
UNION ALL
SELECT items.id, called.word
FROM {{ items }} AS items
JOIN {{ called }} AS called ON called.label = items.name
WHERE called.word NOT IN (SELECT name FROM {{ names }})
