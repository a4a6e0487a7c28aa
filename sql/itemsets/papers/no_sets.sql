{# An empty collection. -> (items, count, path, is_maximal) #}
SELECT []::INTEGER[] AS items, 0::BIGINT AS count, []::INTEGER[] AS path, false AS is_maximal LIMIT 0
