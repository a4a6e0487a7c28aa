{# The categories of each item, by how many steps up they are. An item that has the name of a
   category is in that category. edges, which have no cycle; items -> (item, category, name, level) #}
WITH RECURSIVE names AS (
    SELECT CAST(item AS VARCHAR) AS item FROM {{ items }}
),

firsts AS (
    SELECT item, item AS name FROM names WHERE item IN (SELECT parent FROM {{ edges }})
    UNION ALL
    SELECT item, parent FROM names JOIN {{ edges }} ON child = item
    WHERE item NOT IN (SELECT parent FROM {{ edges }})
),

climbed (item, name, level) AS (
    SELECT item, name, 1 FROM firsts
    UNION
    SELECT item, parent, level + 1 FROM climbed JOIN {{ edges }} ON child = name AND child <> parent
)

SELECT item, 'category=' || name AS category, name, level FROM climbed
