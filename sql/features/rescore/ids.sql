{# The dictionary of items that are ids already, in order of rarity. size -> (id, code, item, node) #}
SELECT range::INTEGER + 1 AS id, range::INTEGER AS code, id AS item, id AS node FROM range({{ size }})
