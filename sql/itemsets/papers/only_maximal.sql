{# met (items, count, is_maximal) -> (items, count) #}
SELECT items, count FROM {{ met }} WHERE is_maximal
