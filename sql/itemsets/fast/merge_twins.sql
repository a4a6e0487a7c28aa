{# Siblings with the same baskets are in the same closed sets, so the first stands for all of them
   from here on, as in CHARM (Zaki and Hsiao, 2002). pairs, nodes -> nodes, with more `twins` #}
WITH later AS (
    SELECT partners.node, min(pairs.node) AS first, any_value(list_append(partners.twins, partners.item)) AS items
    FROM {{ pairs }} AS pairs
    JOIN {{ nodes }} AS nodes ON nodes.node = pairs.node AND nodes.count = pairs.count
    JOIN {{ nodes }} AS partners ON partners.node = pairs.partner AND partners.count = pairs.count
    WHERE pairs.node < pairs.partner
    GROUP BY partners.node
)

SELECT node, parent, item, list_concat(twins, merged.items) AS twins, count, min_count
FROM {{ nodes }}
LEFT JOIN (SELECT first AS node, flatten(list(items)) AS items FROM later GROUP BY first) AS merged USING (node)
ANTI JOIN later USING (node)
