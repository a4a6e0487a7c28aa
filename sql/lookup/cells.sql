{# The values of an attribute, each with the spelling that its item has. Runs on every engine.
   In: table, column, dialect. Out: code, item (in the column's type), spelt. #}
{% import "sources/dialects/" ~ dialect ~ ".sql" as spelling %}
SELECT CAST(row_number() OVER (ORDER BY item) AS INTEGER) AS code, item, min({{ spelling.plain("item") }}) AS spelt
FROM (SELECT {% include "sources/one_spelling.sql" %} AS item FROM {{ table }} WHERE {{ column }} IS NOT NULL) AS cells
GROUP BY item
