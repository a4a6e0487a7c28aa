{# nodes, ancestry -> (node, ancestor), where both are mined #}
SELECT ancestry.id AS node, nodes.id AS ancestor
FROM {{ ancestry }} AS ancestry
JOIN {{ nodes }} AS nodes ON nodes.name = ancestry.category AND nodes.is_category
