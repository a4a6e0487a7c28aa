{# What a pass has to count. A candidate's path is a subset that the same baskets hold.
   batch (items, path) -> (set_id, path, items): each path once, and as `items` brought to the
   length of the longest by repeating its first item #}
SELECT
    CAST(row_number() OVER () AS INTEGER) AS set_id,
    path,
    list_resize(path, {{ depth }}, path[1]) AS items
FROM (SELECT DISTINCT path FROM {{ batch }})
