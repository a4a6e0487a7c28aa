{# What the matrix says of each frequent candidate C, once for each closure.
     items       h(C): the columns that equal C's count
     extensions  E(C): the other frequent columns, as (item, count)
     path        a short set with this closure, kept from the pass that first met it
   survivors, entries, met (items, path) -> (items, count, path, extensions, is_new) #}
WITH candidates AS (
    SELECT DISTINCT ON (set_id) set_id, path, count FROM {{ survivors }}
),

matrix_rows AS (
    SELECT
        set_id,
        list_sort(list(entries.item) FILTER (entries.count = candidates.count)) AS items,
        coalesce(
            list({'item': entries.item, 'count': entries.count}) FILTER (entries.count < candidates.count), []
        ) AS extensions
    FROM {{ entries }} AS entries
    JOIN candidates USING (set_id)
    GROUP BY set_id
)

SELECT DISTINCT ON (items)
    items,
    candidates.count,
    coalesce(met.path, candidates.path) AS path,
    extensions,
    met.path IS NULL AS is_new
FROM matrix_rows
JOIN candidates USING (set_id)
LEFT JOIN {{ met }} AS met USING (items)
ORDER BY items, len(candidates.path), candidates.path
