{# What a selection may call each node. nodes, ancestry -> (id, name) #}
SELECT id, item AS name FROM {{ nodes }}
UNION
SELECT id, name FROM {{ nodes }} WHERE is_category
UNION
SELECT id, category FROM {{ ancestry }}
