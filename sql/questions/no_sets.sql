{# -> (items, count), with no rows #}
SELECT []::INTEGER[] AS items, 0::BIGINT AS count WHERE false
