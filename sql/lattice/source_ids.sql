{# The source's id of each item. labels (id, item_id) -> (id, item) #}
SELECT id, item_id AS item FROM {{ labels }}
