{# Items that count for the same nodes of these sets are one atom. A set is then a few atoms, and no
   line is valued twice where two categories overlap. sets, labels, paths -> (code, atom) #}
WITH used AS (
    SELECT node FROM {{ labels }} WHERE id IN (SELECT unnest(items) FROM {{ sets }})
)

SELECT code, min(code) OVER (PARTITION BY nodes) AS atom
FROM (SELECT code, list_sort(list(node)) AS nodes FROM {{ paths }} SEMI JOIN used USING (node) GROUP BY code)
