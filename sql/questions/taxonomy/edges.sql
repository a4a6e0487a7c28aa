{# cells -> (child, parent), as text #}
SELECT DISTINCT cell_0 AS child, cell_1 AS parent
FROM {{ cells }}
WHERE child IS NOT NULL AND parent <> ''
