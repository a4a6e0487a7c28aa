{# batch (path) -> (depth) #}
SELECT max(len(path)) AS depth FROM {{ batch }}
