{# The strongest more general rule, by testing pairs. ranked -> (id, rival), where there is one #}
SELECT specific.id, max(general.strength) AS rival
FROM {{ ranked }} AS specific
JOIN {{ ranked }} AS general USING (family)
WHERE len(general.items) < len(specific.items) AND list_has_all(specific.items, general.items)
GROUP BY specific.id
