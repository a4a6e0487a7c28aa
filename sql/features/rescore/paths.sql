{# links (code, id) -> (code, node) #}
SELECT code, id AS node FROM {{ links }}
