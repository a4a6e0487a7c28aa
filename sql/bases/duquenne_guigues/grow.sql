{# Adds to each set the closures of those subsets. A set that reaches its own closure drops out.
   In: sets, subsets, closures (of the subsets), closed. Out: codes, closure, grown. #}
WITH additions AS (
    SELECT subsets.id, flatten(list(closed.codes)) AS codes
    FROM {{ subsets }} AS subsets
    JOIN {{ closures }} AS closures ON closures.set = subsets.rowid
    JOIN {{ closed }} AS closed ON closed.id = closures.closure
    WHERE closed.size > len(subsets.codes)
    GROUP BY subsets.id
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
