{# How often each number is in each of some columns. Runs on every engine.
   In: cells (position, number), positions. Out: position (a place in `positions`), number, copies. #}
SELECT
    CASE position{% for position in positions %} WHEN {{ position }} THEN {{ loop.index0 }}{% endfor %} END AS position,
    number,
    count(*) AS copies
FROM {{ cells }} AS cells
WHERE position IN ({{ positions | join(", ") }}) AND number IS NOT NULL
GROUP BY cells.position, number
