{# The sets with no item beside its ancestor. sets, labels -> (items, count) #}
{% from "questions/marks.sql" import ancestors %}
SELECT items, count FROM {{ sets }} WHERE NOT list_has_any(items, {{ ancestors("items", labels) }})
