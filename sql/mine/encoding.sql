{# From lines (basket, item, and any weight) to the number of baskets and the dictionary of items. #}

{# How many baskets there are. In: lines. Out: baskets. Portable. #}
{% macro count_baskets(lines) %}
SELECT CAST(coalesce(sum(weight), 0) AS BIGINT) AS baskets
FROM (
    SELECT {{ "max(weight)" if lines.weighted else "1" }} AS weight
    {# Straight from so large a table, DuckDB runs out of memory where it should spill. #}
    FROM {{ "(SELECT * FROM %s OFFSET 0)" % lines if lines.table.rows > 2 ** 27 else lines }} AS lines
    GROUP BY basket
) AS baskets
{% endmacro %}

{# Each item with its number of lines. In: lines. Out: item, lines. Portable. #}
{% macro catalogue(lines) %}
SELECT item, CAST({{ "sum(weight)" if lines.weighted else "count(*)" }} AS BIGINT) AS lines
FROM {{ lines }}
WHERE item IS NOT NULL
GROUP BY item
{% endmacro %}

{# Numbers the items that can be frequent, rarest first.
   In: catalogue, min_count, chosen (item, id, min_count: these replace the one threshold; or none).
   Out: code, item, lines, min_count, and the id of a chosen item. Portable. #}
{% macro codes(catalogue, min_count, chosen) %}
SELECT CAST(row_number() OVER (ORDER BY lines, item) - 1 AS INTEGER) AS code, item, lines, min_count
{% if chosen %}
    , id
FROM {{ catalogue }} AS catalogue
JOIN {{ chosen }} AS chosen USING (item)
{% else %}
FROM (SELECT item, lines, CAST({{ min_count }} AS BIGINT) AS min_count FROM {{ catalogue }}) AS catalogue
{% endif %}
WHERE lines >= min_count
{% endmacro %}

{# Numbers the items by value, whatever the source's collation. In: codes. Out: the codes with id. #}
{% macro labels(codes) %}
SELECT CAST(row_number() OVER (ORDER BY create_sort_key([item], 'ASC NULLS LAST')) AS INTEGER) AS id, *
FROM {{ codes }}
{% endmacro %}
