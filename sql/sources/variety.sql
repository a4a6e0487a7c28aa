{# How many different values some columns have, by their own equality. In: table, cells, dialect.
   Out: a count for each of the cells. #}
{% import "sources/dialects/" ~ dialect ~ ".sql" as spelling %}
SELECT
{% for cell in cells %}
    count(DISTINCT CASE WHEN {{ spelling.text(cell) }} <> '' THEN {{ cell }} END) AS {{ cell }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ table }}
