{# The sets with an anchor, whose counts are true in all baskets. sets, labels -> (items, count) #}
{% from "questions/marks.sql" import hold %}
SELECT items, count FROM {{ sets }} WHERE {{ hold(anchor, "items", labels) }}
