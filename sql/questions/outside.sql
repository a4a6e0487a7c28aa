{# What the sets with an anchor are without it: all their other subsets. sets, labels -> (items) #}
{% from "questions/marks.sql" import those %}
FROM (SELECT {{ those(anchor, 0, "items", labels) }} AS items FROM {{ sets }}) WHERE len(items) > 0
