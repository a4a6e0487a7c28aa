{# above -> (name) of the categories that are their own ancestors #}
SELECT category[len('category=') + 1:] AS name FROM {{ above }} WHERE category = ancestor ORDER BY name
