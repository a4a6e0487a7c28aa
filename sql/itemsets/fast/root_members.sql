{# Each item as a member of the first problem. labels -> (member, item, chosen, perfect, min_count) #}
SELECT code AS member, id AS item, [id] AS chosen, []::INTEGER[] AS perfect, min_count
FROM {{ labels }}
