{# A closure with each frequent set of `ell` further items. The empty itemset is not listed.
   In: closure (value), count (its own), ell, found (sets, labels), min_count, baskets, names (or none).
   Out: items, count, support, any item_ids. #}
{% from "pipeline/labels.sql" import labelled %}
{% set common = "(SELECT coalesce(list(value), []) FROM %s)" % closure %}
WITH extended AS (
    {% if ell %}
    SELECT list_sort({{ common }} || {{ labelled("sets.items", found.labels) }}) AS items, count
    FROM {{ found.sets }} AS sets
    WHERE len(sets.items) = {{ ell }}
    {% else %}
    SELECT list_sort({{ common }}) AS items, CAST({{ count }} AS BIGINT) AS count
    {% endif %}
)

SELECT items, count, count / {{ baskets }} AS support{{ ", list_transform(items, lambda label: ids[label]) AS item_ids" if names }}
FROM extended
{% if names %}
, (SELECT map(list(label), list(item_id)) AS ids FROM {{ names }} WHERE label IN (SELECT unnest(items) FROM extended))
{% endif %}
WHERE count >= {{ min_count }} AND len(items) > 0
ORDER BY count DESC, items
