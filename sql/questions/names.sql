{# labels (id, item) -> (id, name) #}
SELECT id, CAST(item AS VARCHAR) AS name FROM {{ labels }}
