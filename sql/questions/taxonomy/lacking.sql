{# placed -> (total, examples) of the items that have no category #}
SELECT count(*) AS total, min(name, 5) AS examples FROM {{ placed }} WHERE is_lacking
