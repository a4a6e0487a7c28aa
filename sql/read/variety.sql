{# How many different values some columns have, by their own equality. In: table, cells.
   Out: a count for each of the cells. #}
SELECT
{% for cell in cells %}
    count(DISTINCT CASE WHEN {{ db.text(cell) }} <> '' THEN {{ cell }} END) AS {{ cell }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ table }}
