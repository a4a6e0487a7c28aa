{# Adds to each set the closures of those subsets. A set that reaches its own closure drops out, as most do at
   once. The first sets are the generators, which come with the closures of their subsets.
   In: sets, subsets (none at first), closures (of the subsets), closed. Out: codes, closure, grown. #}
WITH open AS MATERIALIZED (
    SELECT sets.rowid AS id, sets.*, closed.size
    FROM {{ sets }} AS sets
    JOIN {{ closed }} AS closed ON closed.id = sets.closure
    WHERE len(sets.codes) < closed.size
),

additions AS (
    SELECT parts.id, flatten(list(closed.codes)) AS codes
    {% if subsets %}
    FROM {{ subsets }} AS parts
    JOIN {{ closures }} AS closures ON closures.set = parts.rowid
    JOIN {{ closed }} AS closed ON closed.id = closures.closure AND closed.size > len(parts.codes)
    {% else %}
    FROM (SELECT id, unnest(implied) AS closure FROM open) AS parts
    JOIN {{ closed }} AS closed ON closed.id = parts.closure
    {% endif %}
    GROUP BY parts.id
),

united AS (
    SELECT list_distinct(list_concat(open.codes, additions.codes)) AS members, closure, size, len(open.codes) AS before
    FROM open
    LEFT JOIN additions USING (id)
)

SELECT list_sort(members) AS codes, closure, {{ "bool_and(len(members) > before)" if subsets else "true" }} AS grown
FROM united
WHERE len(members) < size
GROUP BY ALL
