{# Without a taxonomy each item counts for itself. labels -> (code, node) #}
SELECT code, id AS node FROM {{ labels }}
