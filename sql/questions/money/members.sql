{# The atoms of each set. sets, labels, paths, atoms -> (set_id, atom, is_first) #}
SELECT DISTINCT set_id, atom, atom = min(atom) OVER (PARTITION BY set_id) AS is_first
FROM (SELECT set_id, unnest(items) AS id FROM {{ sets }})
JOIN {{ labels }} USING (id)
JOIN (SELECT DISTINCT node, atom FROM {{ paths }} JOIN {{ atoms }} USING (code)) USING (node)
