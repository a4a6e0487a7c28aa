{# What the search for a threshold needs to know of the items and of a trial's rows. #}
{% from "pipeline/select.sql" import itemset %}

{# No row is in more baskets than the commonest item, nor than the commonest item of any anchor.
   In: labels, anchors. Out: group_id, lines. #}
{% macro ceiling(labels, anchors) %}
SELECT
    group_id,
    least(max(lines){% for bit in anchors %}, coalesce(max(lines) FILTER (mask & {{ bit }} <> 0), 0){% endfor %}) AS lines
FROM {{ labels }}
GROUP BY group_id
{% endmacro %}

{# Each group's number of rows, and the count of its row in place `enough`. If over ten times as many rows
   tie there and some lie above, it is the next count up.
   In: query, enough. Out: group_id, total, cut. #}
{% macro tally(query, enough) %}
WITH counts AS (
    SELECT
        {{ "group_id" if query.labels.groups else "0 AS group_id" }},
        count,
        count({{ "DISTINCT " ~ itemset() if query.one_per_itemset else "*" }}) AS tied
    FROM {{ query.rows }}
    GROUP BY ALL
),

running AS (
    SELECT *, sum(tied) OVER (PARTITION BY group_id ORDER BY count DESC) AS reaching FROM counts
)

SELECT
    group_id,
    sum(tied)::BIGINT AS total,
    coalesce(
        max(count + (reaching > {{ 10 * enough }} AND reaching > tied)::INTEGER) FILTER (reaching >= {{ enough }}), 0
    ) AS cut
FROM running
GROUP BY group_id
{% endmacro %}

{# The rows that reach their group's count.
   In: query, counts (group_id, min_count). Out: the query's columns. #}
{% macro reaching(query, counts) %}
SELECT listed.*
FROM (FROM {{ query.rows }} OFFSET 0) AS listed
JOIN {{ counts }} AS counts ON counts.group_id = {{ "listed.group_id" if query.labels.groups else 0 }}
WHERE listed.count >= counts.min_count
{% endmacro %}

{# The smallest of the groups with the lowest threshold. In: groups, counts. Out: group_value, baskets. #}
{% macro lowest_groups(groups, counts) %}
SELECT group_value, baskets
FROM {{ groups }}
JOIN {{ counts }} AS counts USING (group_id)
WHERE counts.min_count = (SELECT min(min_count) FROM {{ counts }})
ORDER BY baskets, group_value
LIMIT 5
{% endmacro %}
