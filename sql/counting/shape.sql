{# sets (items) -> (depth: the longest set, at least 1; has_empty) #}
SELECT greatest(max(len(items)), 1) AS depth, count(*) FILTER (len(items) = 0) > 0 AS has_empty
FROM {{ sets }}
