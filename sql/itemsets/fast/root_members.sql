{# Each item as a member of the first problem. labels -> (member, item, chosen, perfect) #}
SELECT code AS member, id AS item, [id] AS chosen, []::INTEGER[] AS perfect
FROM {{ labels }}
