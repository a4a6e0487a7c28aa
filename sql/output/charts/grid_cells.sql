{# Where each rule falls on a grid finer than a dot, so that any number of rules makes few dots.
   In: rules, across, down. Out: the columns of rules, and mark (the number of the cell). #}
WITH scaled AS (
    SELECT
        *,
        ln(support / min(support) OVER ()) AS x,
        confidence - min(confidence) OVER () AS y
    FROM {{ rules }}
),

placed AS (
    SELECT
        * EXCLUDE (x, y),
        round({{ across }} * x / greatest(max(x) OVER (), 1e-12)) AS grid_x,
        round({{ down }} * y / greatest(max(y) OVER (), 1e-12)) AS grid_y
    FROM scaled
)

SELECT *, dense_rank() OVER (ORDER BY grid_x, grid_y) - 1 AS mark
FROM placed
