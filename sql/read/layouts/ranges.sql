{# Finds where to cut numeric attributes. #}

{# Where ranges of about equally many rows begin. Equal values stay in one range.
   In: cells (position, number, copies), positions, ranges. Out: position, low, high. Portable. #}
{% macro quantiles(cells, positions, ranges) %}
WITH ranked AS (
    SELECT
        position,
        number,
        CAST(sum(copies) OVER (PARTITION BY position ORDER BY number) - sum(copies) OVER (PARTITION BY position, number) AS BIGINT) AS below,
        CAST(sum(copies) OVER (PARTITION BY position) AS BIGINT) AS total
    FROM {{ cells }}
    WHERE position IN ({{ positions | join(", ") }})
)

SELECT position, min(number) AS low, max(number) AS high
FROM ranked
GROUP BY position, {{ db.divide("below * " ~ ranges, "total") }}
{% endmacro %}

{# How often each number is in each of some columns.
   In: cells (position, number), positions. Out: position (a place in `positions`), number, copies. Portable. #}
{% macro tally(cells, positions) %}
SELECT
    CASE position{% for position in positions %} WHEN {{ position }} THEN {{ loop.index0 }}{% endfor %} END AS position,
    number,
    count(*) AS copies
FROM {{ cells }} AS cells
WHERE position IN ({{ positions | join(", ") }}) AND number IS NOT NULL
GROUP BY cells.position, number
{% endmacro %}
