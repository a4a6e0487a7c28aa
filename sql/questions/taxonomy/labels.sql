{# nodes -> (id, item) #}
SELECT id, item FROM {{ nodes }}
