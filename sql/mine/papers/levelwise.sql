{# What Apriori and Closure read off their passes. #}

{# Closure's second level, from the matrix: each frequent candidate with one later item.
   In: matrix (a `Matrix`). Out: items, count. #}
{% macro next_level(matrix) %}
SELECT list_sort(list_append(survivors.items, entries.item)) AS items, entries.count
FROM {{ matrix.entries }} AS entries
JOIN {{ matrix.survivors }} AS survivors USING (set_id)
WHERE NOT list_contains(survivors.items, entries.item)
{% endmacro %}

{# The size of a set that must be frequent, known from the first two levels: an item, and as many partners as
   together lose no more of its baskets than it can spare.
   In: singles, pairs, min_count. Out: size. #}
{% macro surely_frequent(singles, pairs, min_count) %}
SELECT coalesce(max(partners), 0) + 1 AS size
FROM (
    SELECT
        singles.count - sum(singles.count - pairs.count) OVER likeliest AS at_least,
        row_number() OVER likeliest AS partners
    FROM (SELECT unnest(items) AS item, count FROM {{ pairs }}) AS pairs
    JOIN {{ singles }} AS singles ON singles.items[1] = pairs.item
    WINDOW likeliest AS (PARTITION BY pairs.item ORDER BY pairs.count DESC ROWS UNBOUNDED PRECEDING)
)
WHERE at_least >= {{ min_count }}
{% endmacro %}
