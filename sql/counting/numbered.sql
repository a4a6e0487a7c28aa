{# Numbers the distinct sets from 1. sets (items) -> (set_id, items) #}
SELECT CAST(row_number() OVER () AS INTEGER) AS set_id, items
FROM (SELECT DISTINCT items::INTEGER[] AS items FROM {{ sets }})
