{# Itemsets as users get them. sets (items, count), labels -> (items, count, support) #}
{% from "results/label.sql" import labelled %}
SELECT {{ labelled("sets.items", labels) }} AS items, count, count / {{ baskets }} AS support
FROM (
    SELECT items, count
    FROM {{ sets }}
    WHERE len(items) >= {{ min_length or 1 }}
    {% if max_length %}
        AND len(items) <= {{ max_length }}
    {% endif %}
    ORDER BY count DESC, len(items), items
) AS sets
