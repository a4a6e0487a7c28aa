{# Closed sets in the order of their ids in lattice/closed.sql. sets -> (items, count) #}
{% from "bases/graph/lists.sql" import CLOSED_ORDER %}
SELECT items, count::BIGINT AS count FROM {{ sets }} ORDER BY {{ CLOSED_ORDER }}
