{# A closure with each frequent set of `ell` further items. The empty itemset is not listed.
   closure (value), sets (items, count), labels, names (label, item_id) or none -> (items, count, support, item_ids?) #}
{% from "pipeline/labels.sql" import labelled %}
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
{% if names %}
    , list_transform(items, lambda label: ids[label]) AS item_ids
FROM extended, (
    SELECT map(list(label), list(item_id)) AS ids FROM {{ names }} WHERE label IN (SELECT unnest(items) FROM extended)
)
{% else %}
FROM extended
{% endif %}
WHERE count >= {{ min_count }} AND len(items) > 0
ORDER BY count DESC, items
