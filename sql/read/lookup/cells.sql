{# The values of an attribute, each with the spelling that its item has. Runs on every engine.
   In: table, column. Out: code, item (in the column's type), spelt. #}
{% from "read/one_spelling.sql" import one_spelling %}
SELECT CAST(row_number() OVER (ORDER BY item) AS INTEGER) AS code, item, min({{ db.plain("item") }}) AS spelt
FROM (SELECT {{ one_spelling(column) }} AS item FROM {{ table }} WHERE {{ column }} IS NOT NULL) AS cells
GROUP BY item
