{# The size of a set that must be frequent, known from the first two levels: an item, and as many
   partners as together lose no more of its baskets than it can spare.
   singles, pairs (items, count) -> (size) #}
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
