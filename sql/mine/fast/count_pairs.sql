{# Counts the pairs for several stripes of nodes at once, each in an array of its own.
   In: stripes, buckets (chooses the included query, which takes its own inputs).
   Out: node, partner, count. Portable. #}
{% for stripe in stripes %}
SELECT * FROM (
{% include "mine/fast/count_in_buckets.sql" if buckets else "mine/fast/count_in_lists.sql" +%}
) AS stripe
{{ "UNION ALL" if not loop.last }}
{% endfor %}
