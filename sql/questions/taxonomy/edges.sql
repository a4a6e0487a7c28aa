{# cells -> (child, parent), as text #}
SELECT DISTINCT CAST(cell_0 AS VARCHAR) AS child, CAST(cell_1 AS VARCHAR) AS parent
FROM {{ cells }}
WHERE child IS NOT NULL AND parent <> ''
