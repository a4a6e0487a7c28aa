{# A taxonomy's columns, the item's first. Categories that are equal by their column's collation
   get one spelling, also between the child and the parent if those are of `one_kind`. Runs on every engine.
   In: table, columns, texts (whether each is text), one_kind, dialect. Out: cell_0, cell_1, ... #}
{% import "sources/dialects/" ~ dialect ~ ".sql" as spelling %}
{% macro one_spelling(column) %}{% include "sources/one_spelling.sql" %}{% endmacro %}
{% if one_kind and texts[0] %}
WITH parents AS (
    SELECT DISTINCT {{ one_spelling(columns[1]) }} AS name FROM {{ table }} AS taxonomy
)

SELECT
    {{ spelling.text("coalesce(child.name, taxonomy." ~ columns[0] ~ ")") }} AS cell_0,
    {{ spelling.text("parent.name") }} AS cell_1
FROM {{ table }} AS taxonomy
LEFT JOIN parents AS child ON child.name = taxonomy.{{ columns[0] }}
JOIN parents AS parent ON parent.name = taxonomy.{{ columns[1] }}
{% else %}
SELECT
{% for column in columns %}
    {{ spelling.text(column if loop.first else one_spelling(column)) if texts[loop.index0] else column }}
        AS cell_{{ loop.index0 }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ table }} AS taxonomy
{% endif %}
