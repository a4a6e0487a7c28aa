{# The queries around wide_cells.sql, whose rows are the `cells` here. #}

{# What each column's cells hold. In: cells, doubtful (a pattern). Out: the fields of `wide.Column`. Portable. #}
{% macro survey(cells, doubtful) %}
WITH tallied AS (
    SELECT position, cell, number, count(*) AS copies
    FROM {{ cells }}
    WHERE position IS NOT NULL
    GROUP BY position, cell, number
)

SELECT
    position,
    count(*) AS variety,
    count(number) AS numbers,
    count(*) FILTER (WHERE number <> floor(number)) AS fractions,
    CAST(sum(CASE WHEN number < 0 THEN copies ELSE 0 END) AS BIGINT) AS negatives,
    max(number) AS greatest,
    count(*) FILTER (WHERE number IS NOT NULL AND {{ db.matches("cell", doubtful) }}) AS doubtful,
    min(cell) FILTER (WHERE number IS NULL) AS word
FROM tallied
GROUP BY position
{% endmacro %}

{# The commonest texts that are no numbers. In: cells, positions, most. Out: word. Portable. #}
{% macro words(cells, positions, most) %}
SELECT cell AS word FROM {{ cells }} WHERE position IN ({{ positions | join(", ") }}) AND number IS NULL
GROUP BY cell ORDER BY count(*) DESC, cell LIMIT {{ most }}
{% endmacro %}

{# How many different values some columns have, by their own equality.
   In: table, cells (its columns). Out: a count for each. Portable. #}
{% macro variety(table, cells) %}
SELECT
{% for cell in cells %}
    count(DISTINCT CASE WHEN {{ db.text(cell) }} <> '' THEN {{ cell }} END) AS {{ cell }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ table }}
{% endmacro %}

{# Cells as items.
   In: cells, carried, labels (position, label, low, high, with_value).
   Out: basket, item and the carried columns. Portable. #}
{% macro lines(cells, carried, labels) %}
SELECT
    cells.basket,
    CASE WHEN labels.with_value THEN labels.label || cells.cell ELSE labels.label END AS item
    {%- for name in carried %}, cells.{{ name }}{% endfor %}

FROM {{ cells }} AS cells
LEFT JOIN {{ labels }} AS labels
    ON labels.position = cells.position
    AND (labels.low IS NULL OR cells.number >= labels.low)
    AND (labels.high IS NULL OR cells.number < labels.high)
{% endmacro %}
