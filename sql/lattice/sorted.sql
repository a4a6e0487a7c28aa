{# Closed sets in the order of their ids in lattice/closed.sql. sets -> (items, count) #}
SELECT items, count::BIGINT AS count FROM {{ sets }} ORDER BY count DESC, len(items), items
