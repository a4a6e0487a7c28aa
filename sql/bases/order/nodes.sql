{# The nodes of the prefix tree. paths -> (node, above: its ancestors) #}
SELECT path[depth] AS node, path[:depth - 1] AS above
FROM (SELECT path, unnest(range(shared + 1, len(path) + 1)) AS depth FROM {{ paths }})
