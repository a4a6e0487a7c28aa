{# The sets with an anchor and all their subsets, with true counts. sets, outside, labels -> (items, count) #}
{% from "questions/marks.sql" import hold %}
SELECT items, count FROM {{ sets }} WHERE {{ hold(anchor, "items", labels) }}
UNION ALL
SELECT items, count FROM {{ outside }}
