{# Counts the frequent pairs of siblings in every problem at once, for the nodes in the range `stripe`, and each
   of those paired with itself. A pair's cell is its node's `base` plus the partner, so that the cells fill an
   array: a triangle if all nodes are siblings, or else a row of `width` for each node.
   In: level, stripe, singles_only, min_count. Out: node, partner, count. Portable. #}
{% from "mine/fast/pairs.sql" import in_baskets, total %}
{% set nodes, width, first, height = level.nodes, level.width, stripe.start, stripe.stop - stripe.start %}
{% set row = "(CAST(node AS BIGINT) - %d)" % first %}
{% if nodes == width %}
{% set side = 2 * (nodes - first) + 1 %}
{% set cells, base = height * (side - height) // 2, db.divide("%s * (%d - %s)" % (row, side - 2, row), 2) %}
{% set row_of_cell = "floor((%d - sqrt(%d - 8 * cell)) / 2)" % (side, side ** 2) %}
{% else %}
{% set cells, base, row_of_cell = height * width, "%s * %d" % (row, width - 1), db.divide("cell", width) %}
{% endif %}
WITH counted AS (
    SELECT base + {{ db.bounded("partner", nodes) }} AS cell, {{ total(level) }} AS count
    FROM {{ in_baskets(level, stripe, db.bounded(base, cells + nodes), singles_only=singles_only) }}
    GROUP BY 1
),

frequent AS (
    SELECT CAST(cell AS BIGINT) - {{ first }} AS cell, count FROM counted WHERE count >= {{ min_count }}
)

SELECT node, CAST({{ first }} + cell - {{ base }} AS INTEGER) AS partner, count
FROM (SELECT CAST({{ first }} + {{ row_of_cell }} AS INTEGER) AS node, * FROM frequent) AS placed
