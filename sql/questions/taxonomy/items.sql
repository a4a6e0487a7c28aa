{# nodes -> (id, name) of those that are items #}
SELECT id, name FROM {{ nodes }} WHERE NOT is_category
