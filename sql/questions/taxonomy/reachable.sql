{# Every ancestor of each name that is a parent. A pair of a name with itself is no step.
   edges -> (category, ancestor) #}
WITH RECURSIVE steps AS (
    FROM {{ edges }} WHERE child <> parent AND child IN (SELECT parent FROM {{ edges }})
),

reached (child, parent) AS (
    FROM steps
    UNION
    SELECT reached.child, steps.parent FROM reached JOIN steps ON steps.child = reached.parent
)

SELECT 'category=' || child AS category, 'category=' || parent AS ancestor FROM reached
