{# How many rows two results do not share. Each has ids of its own, so the items are compared.
   In: sets, labels, other_sets, other_labels. Out: differences. #}
{% from "pipeline/labels.sql" import labelled %}
SELECT count(*) AS differences
FROM (
    SELECT items
    FROM (
        SELECT {{ labelled("items", labels) }} AS items, count, 1 AS side FROM {{ sets }}
        UNION ALL
        SELECT {{ labelled("items", other_labels) }}, count, -1 FROM {{ other_sets }}
    )
    GROUP BY items, count
    HAVING sum(side) <> 0
)
