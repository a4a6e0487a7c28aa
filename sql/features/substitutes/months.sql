{# The baskets and the items of each calendar month. Baskets with no time are in the month 0. #}

{# Each basket in the month of its first line.
   In: lines, groups (or none). Out: basket, group_id, month_id, weight. Portable. #}
{% macro baskets(lines, groups) %}
SELECT
    basket,
    {{ "coalesce(known_groups.group_id, 0)" if groups else "0" }} AS group_id,
    CAST(coalesce(12 * EXTRACT(YEAR FROM first_time) + EXTRACT(MONTH FROM first_time), 0) AS INTEGER) AS month_id,
    weight
FROM (
    SELECT
        basket,
        {{ "group_value," if groups }}
        min(lines.time) AS first_time,
        {{ "max(weight)" if lines.weighted else "1" }} AS weight
    FROM {{ lines }} AS lines
    GROUP BY basket{{ ", group_value" if groups }}
) AS baskets
{% if groups %}
LEFT JOIN {{ groups }} AS known_groups ON known_groups.group_value = baskets.group_value
{% endif %}
{% endmacro %}

{# How many baskets each month has. In: baskets. Out: group_id, month_id, baskets. Portable. #}
{% macro sizes(baskets) %}
SELECT group_id, month_id, {{ db.total("weight") }} AS baskets FROM {{ baskets }} GROUP BY group_id, month_id
{% endmacro %}

{# How many of them hold each item. In: lines, codes, baskets. Out: code, month_id, count. Portable. #}
{% macro counts(lines, codes, baskets) %}
WITH held AS (
    SELECT DISTINCT lines.basket, codes.code FROM {{ lines }} AS lines JOIN {{ codes }} AS codes ON codes.item = lines.item
)

SELECT held.code, baskets.month_id, {{ db.total("baskets.weight") }} AS count
FROM held
JOIN {{ baskets }} AS baskets ON baskets.basket = held.basket
GROUP BY held.code, baskets.month_id
{% endmacro %}

{# How many baskets have no time. In: sizes. Out: baskets. #}
{% macro undated(sizes) %}SELECT sum(baskets)::BIGINT AS baskets FROM {{ sizes }} WHERE month_id = 0{% endmacro %}

{# Gives each item its count in each month of its group, and its share of that month's baskets.
   In: items, sizes, counts. Out: the items with counts, shares. #}
{% macro lists(items, sizes, counts) %}
WITH monthly AS (
    SELECT
        code,
        list(coalesce(counts.count, 0)::DOUBLE ORDER BY month_id) AS counts,
        list(coalesce(counts.count, 0) / sizes.baskets ORDER BY month_id) AS shares
    FROM {{ items }}
    JOIN {{ sizes }} AS sizes USING (group_id)
    LEFT JOIN {{ counts }} AS counts USING (code, month_id)
    GROUP BY code
)

FROM {{ items }} JOIN monthly USING (code)
{% endmacro %}
