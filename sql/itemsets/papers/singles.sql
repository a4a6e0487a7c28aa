{# The first batch: every item. labels -> (items, path) #}
SELECT [id] AS items, [id] AS path FROM {{ labels }}
