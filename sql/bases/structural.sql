{# For each closed set, the most confident edge into it; of equals, the first by its items.
   In: edges, closed. Out: source, target, source_count, count. #}
SELECT edges.*
FROM (FROM {{ edges }} QUALIFY source_count = min(source_count) OVER (PARTITION BY target)) AS edges
JOIN {{ closed }} AS closed ON closed.id = edges.source
QUALIFY row_number() OVER (PARTITION BY edges.target ORDER BY closed.items) = 1
