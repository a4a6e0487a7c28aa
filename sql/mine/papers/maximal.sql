{# The closed sets that MaxClosure and AltMaxClosure have met: (items, count, path, is_maximal). #}

{# None so far. In: nothing. Out: met. #}
{% macro no_sets() %}
SELECT []::INTEGER[] AS items, 0::BIGINT AS count, []::INTEGER[] AS path, false AS is_maximal LIMIT 0
{% endmacro %}

{# What the matrix says of each frequent candidate C, once for each closure.
     items       h(C): the columns that equal C's count
     extensions  E(C): the other frequent columns, as (item, count)
     path        a short set with this closure, kept from the pass that first met it.
   In: matrix (a `Matrix`), met. Out: items, count, path, extensions, is_new. #}
{% macro closures(matrix, met) %}
WITH candidates AS (
    SELECT DISTINCT ON (set_id) set_id, path, count FROM {{ matrix.survivors }}
),

matrix_rows AS (
    SELECT
        set_id,
        list_sort(list(entries.item) FILTER (entries.count = candidates.count)) AS items,
        coalesce(
            list({'item': entries.item, 'count': entries.count}) FILTER (entries.count < candidates.count), []
        ) AS extensions
    FROM {{ matrix.entries }} AS entries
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
{% endmacro %}

{# Those that no earlier pass met. One with no extension item is maximal. In: closures. Out: met. #}
{% macro newly_met(closures) %}
SELECT items, count, path, len(extensions) = 0 AS is_maximal FROM {{ closures }} WHERE is_new
{% endmacro %}

{# The maximal ones. In: met. Out: items, count. #}
{% macro only_maximal(met) %}SELECT items, count FROM {{ met }} WHERE is_maximal{% endmacro %}
