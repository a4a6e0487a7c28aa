{# A category is under one of another level that has all its items. If they have the same items,
   the later column is above. lineage -> (category, ancestor) #}
WITH sized AS (
    SELECT *, count(*) OVER (PARTITION BY category) AS size FROM {{ lineage }}
)

SELECT low.category, high.category AS ancestor
FROM sized AS low
JOIN sized AS high ON high.item = low.item
WHERE high.level <> low.level AND (high.size, high.level) > (low.size, low.level)
GROUP BY low.category, high.category, low.size
HAVING count(*) = low.size
