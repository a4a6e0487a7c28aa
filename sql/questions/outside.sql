{# What the sets with an anchor are without it. sets, labels -> (items) #}
{% from "questions/marks.sql" import those %}
SELECT rest AS items
FROM (SELECT items, {{ those(anchor, 0, "items", labels) }} AS rest FROM {{ sets }})
WHERE len(rest) BETWEEN 1 AND len(items) - 1
