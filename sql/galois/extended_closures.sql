{# A closure with each frequent set of `ell` further items. The empty itemset is not listed.
   closure (value), sets (items, count), labels -> (items, count, support) #}
{% from "results/label.sql" import labelled %}
WITH extended AS (
    SELECT
        list_sort(
            (SELECT coalesce(list(value), []) FROM {{ closure }})
            {% if ell %}
            || {{ labelled("sets.items", labels) }}
            {% endif %}
        ) AS items,
        {% if ell %}
        count
    FROM {{ sets }} AS sets
    WHERE len(sets.items) = {{ ell }}
        {% else %}
        CAST({{ count }} AS BIGINT) AS count
        {% endif %}
)

SELECT items, count, count / {{ baskets }} AS support
FROM extended
WHERE count >= {{ min_count }} AND len(items) > 0
ORDER BY count DESC, items
