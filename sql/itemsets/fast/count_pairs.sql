{# Counts the pairs for several `stripes` of nodes at once, each in an array of its own.
   level -> pairs (node, partner, count), the frequent ones #}
{% for stripe in stripes %}
SELECT * FROM (
{% include "itemsets/fast/count_in_%s.sql" % ("buckets" if buckets else "lists") +%}
) AS stripe
{{ "UNION ALL" if not loop.last }}
{% endfor %}
