{# Adds to each set the closures of its traces. Those that reach their own closure drop out.
   sets, traces, closures (of the traces), closed -> (codes, closure, grown) #}
WITH additions AS (
    SELECT traces.id, flatten(list(closed.codes)) AS codes
    FROM {{ traces }} AS traces
    JOIN {{ closures }} AS closures ON closures.set = traces.rowid
    JOIN {{ closed }} AS closed ON closed.id = closures.closure
    WHERE closed.size > len(traces.codes)
    GROUP BY traces.id
),

united AS (
    SELECT
        list_sort(list_distinct(list_concat(sets.codes, additions.codes))) AS codes,
        sets.closure,
        len(sets.codes) AS before
    FROM {{ sets }} AS sets
    LEFT JOIN additions ON additions.id = sets.rowid
)

SELECT united.codes, united.closure, bool_and(len(united.codes) > united.before) AS grown
FROM united
JOIN {{ closed }} AS closed ON closed.id = united.closure
WHERE len(united.codes) < closed.size
GROUP BY united.codes, united.closure
