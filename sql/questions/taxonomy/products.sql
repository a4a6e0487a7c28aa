{# The categories of each item in a product table.
   cells, keys, titles (level, title) -> (item, category, name, level) #}
WITH named AS (
    {% for level in range(1, width) %}
    SELECT cell_0 AS key, cell_{{ level }} AS name, {{ level }} AS level
    FROM {{ cells }}
    {{ "UNION ALL" if not loop.last }}
    {% endfor %}
)

SELECT DISTINCT coalesce(item, key) AS item, title || '=' || name AS category, name, level
FROM named
JOIN {{ titles }} USING (level)
LEFT JOIN {{ keys }} USING (key)
WHERE key IS NOT NULL AND name <> ''
