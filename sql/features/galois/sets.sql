{# The items that a caller's words mean. In: codes (code, item), called (code). Out: value. Portable. #}
{% macro items(codes, called) %}
SELECT item AS value FROM {{ codes }} WHERE code IN (SELECT code FROM {{ called }})
{% endmacro %}

{# Shows the type of a column. In: table, column. Out: value, with no row. Portable. #}
{% macro blank(table, column) %}SELECT {{ column }} AS value FROM {{ table }} LIMIT 0{% endmacro %}

{# The size of an extent or an intent. In: image (value, weight). Out: weight. Portable. #}
{% macro weight(image) %}SELECT CAST(coalesce(sum(weight), 0) AS BIGINT) AS weight FROM {{ image }}{% endmacro %}

{# What is in exactly one of two images, and what is in both. In: one, other. Out: distance, proximity. Portable. #}
{% macro overlap(one, other) %}
SELECT
    CAST(coalesce(sum(CASE WHEN sides = 1 THEN weight END), 0) AS BIGINT) AS distance,
    CAST(coalesce(sum(CASE WHEN sides = 2 THEN weight END), 0) AS BIGINT) AS proximity
FROM (
    SELECT count(*) AS sides, max(weight) AS weight
    FROM (SELECT value, weight FROM {{ one }} UNION ALL SELECT value, weight FROM {{ other }}) AS either
    GROUP BY value
) AS tallied
{% endmacro %}

{# The baskets of an extent, less the items that they all hold. In: lines, extent, closure. Out: lines. Portable. #}
{% macro beyond(lines, extent, closure) %}
SELECT lines.basket, CASE WHEN closure.value IS NULL THEN lines.item END AS item{{ ", lines.weight" if lines.weighted }}
FROM {{ lines }} AS lines
JOIN {{ extent }} AS extent ON extent.value = lines.basket
LEFT JOIN {{ closure }} AS closure ON closure.value = lines.item
{% endmacro %}
