{# items, lineage -> (matched: how many items have a category, example: one of the items) #}
SELECT count(*) FILTER (name IN (SELECT item FROM {{ lineage }})) AS matched, min(name) AS example
FROM (SELECT CAST(item AS VARCHAR) AS name FROM {{ items }})
