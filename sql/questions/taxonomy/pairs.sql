{# The categories of each item, by how many steps up they are. An item that has the name of a
   category is in that category. edges, which have no cycle; keys -> (item, category, name, level) #}
WITH RECURSIVE firsts AS (
    SELECT item, key AS name FROM {{ keys }} WHERE key IN (SELECT parent FROM {{ edges }})
    UNION ALL
    SELECT item, parent FROM {{ keys }} JOIN {{ edges }} ON child = key
    WHERE key NOT IN (SELECT parent FROM {{ edges }})
),

climbed (item, name, level) AS (
    SELECT item, name, 1 FROM firsts
    UNION
    SELECT item, parent, level + 1 FROM climbed JOIN {{ edges }} ON child = name AND child <> parent
)

SELECT item, 'category=' || name AS category, name, level FROM climbed
