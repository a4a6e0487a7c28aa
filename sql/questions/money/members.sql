{# The atoms of each set, and -1 for the whole basket. sets, labels, paths, atoms -> (set_id, atom) #}
SELECT set_id, atom
FROM (SELECT set_id, unnest(items) AS id FROM {{ sets }})
JOIN {{ labels }} USING (id)
JOIN (SELECT DISTINCT node, atom FROM {{ paths }} JOIN {{ atoms }} USING (code)) USING (node)
UNION
SELECT set_id, -1 FROM {{ sets }}
