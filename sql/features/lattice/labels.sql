{# labels -> (id, item), in order #}
SELECT id, item FROM {{ labels }} ORDER BY id
