{# One-hot data and attributes. Rows are taken apart into `cells`, whose distinct `values` are each read once. #}
{% from "read/values/text_values.sql" import any_number %}

{# A row for each filled cell, and for each first cell, which keeps its basket in being.
   In: table, carried, texts (the cells), flags (whether they are one-hot, where most cells say no).
   Out: basket, position, cell and the carried columns. Portable. #}
{% macro cells(table, carried, texts, flags) %}
{% set rest %}{% for name in carried %}, {{ name }}{% endfor %}{% endset %}
SELECT basket, CAST(position AS INTEGER) AS position, cell{{ rest }}
FROM (
    SELECT basket{{ rest }}, {{ db.explode_with_places("cells", "cell", "position") }}
    FROM (SELECT basket, {{ db.row_array(texts) }} AS cells{{ rest }} FROM {{ table }}) AS packed
) AS exploded
WHERE position = 0 OR cell NOT IN (''{{ ", '0', 'false', 'False', 'no'" if flags }})
{% endmacro %}

{# The values of each column, apart from those that say no. A yes is the number 1.
   In: cells, flags (for one-hot data: the words for no and yes, foreign ones for yes, and whether they were
   stated), mark (the likelier decimal mark of a file's text), numbers (position -> how to read its `cell`).
   Out: position, cell, copies, number (the cell, if it is one). Portable. #}
{% macro values(cells, flags, mark, numbers) %}
{% set text = "trim(cell)" if flags else "cell" %}
{% set whole = "[0-9]{1,99}" if flags else "(0|[1-9][0-9]{0,99})" %}
{% set number = "^[-+]?(" ~ whole ~ "([.][0-9]*)?|[.][0-9]+)([eE][-+]?[0-9]{1,2})?$" %}
SELECT
    position, cell, copies,
    CASE
{% if flags %}
        WHEN lower({{ text }}) IN ({{ flags.yes or "''" }}) OR {{ db.hex(text) }} IN ({{ flags.foreign or "''" }}) THEN 1
        {{ "WHEN true THEN NULL" if flags.stated }}
{% endif %}
{% for position, value in numbers.items() %}
        WHEN position = {{ position }} THEN {{ db.double(value) }}
{% endfor %}
        WHEN {{ db.matches(text, number) }} THEN {{ db.double(text) }}
        {{ "ELSE " ~ any_number("cell", mark) if mark }}
    END AS number
FROM (SELECT position, cell, count(*) AS copies FROM {{ cells }} GROUP BY position, cell) AS tallied
WHERE {{ "lower(trim(cell)) NOT IN (" ~ flags.no ~ ")" if flags else "cell <> ''" }}
{% endmacro %}

{# What each column holds. In: values, doubtful (a pattern). Out: the fields of `wide.Column`. Portable. #}
{% macro survey(values, doubtful) %}
SELECT
    position,
    count(*) AS variety,
    count(number) AS numbers,
    count(*) FILTER (WHERE number <> floor(number)) AS fractions,
    CAST(sum(CASE WHEN number < 0 THEN copies ELSE 0 END) AS BIGINT) AS negatives,
    max(number) AS greatest,
    count(*) FILTER (WHERE number IS NOT NULL AND {{ db.matches("cell", doubtful) }}) AS doubtful,
    min(cell) FILTER (WHERE number IS NULL) AS word
FROM {{ values }}
GROUP BY position
{% endmacro %}

{# The commonest texts that are no numbers. In: values, positions, most. Out: word. Portable. #}
{% macro words(values, positions, most) %}
SELECT cell AS word FROM {{ values }} WHERE position IN ({{ positions | join(", ") }}) AND number IS NULL
GROUP BY cell ORDER BY sum(copies) DESC, cell LIMIT {{ most }}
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
   In: cells, carried, values, labels (position, label, low, high, with_value).
   Out: basket, item and the carried columns, among which may be position and number. Portable. #}
{% macro lines(cells, carried, values, labels) %}
SELECT basket, item{% for name in carried %}, {{ name }}{% endfor %}

FROM {{ cells }} AS cells
LEFT JOIN (
    SELECT known.position, cell, number, CASE WHEN with_value THEN label || cell ELSE label END AS item
    FROM {{ values }} AS known
    LEFT JOIN {{ labels }} AS labels
        ON labels.position = known.position AND (low IS NULL OR number >= low) AND (high IS NULL OR number < high)
) AS items USING (position, cell)
{% endmacro %}
