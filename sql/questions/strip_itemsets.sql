{# Sets without the ancestors of their items, which leaves their counts. sets, labels -> (items, count) #}
{% from "questions/marks.sql" import ancestors %}
SELECT list_filter(items, lambda id: NOT list_contains(implied, id)) AS items, count
FROM (SELECT *, {{ ancestors("items", labels) }} AS implied FROM {{ sets }})
