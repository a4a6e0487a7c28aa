{# Every pseudo-closed set grows from a generator of its closure. The first step adds the closures of
   the generator's subsets. Most sets then reach their own closure, and drop out.
   In: generators, closed. Out: codes, closure, grown. #}
WITH open AS MATERIALIZED (
    SELECT generators.rowid AS id, generators.codes, generators.closure, generators.implied, closed.size
    FROM {{ generators }} AS generators
    JOIN {{ closed }} AS closed ON closed.id = generators.closure
    WHERE len(generators.codes) < closed.size
),

additions AS (
    SELECT parts.id, flatten(list(closed.codes)) AS codes
    FROM (SELECT id, unnest(implied) AS closure FROM open) AS parts
    JOIN {{ closed }} AS closed ON closed.id = parts.closure
    GROUP BY parts.id
),

seeds AS (
    SELECT list_distinct(list_concat(open.codes, additions.codes)) AS codes, open.closure, open.size
    FROM open
    LEFT JOIN additions USING (id)
)

SELECT DISTINCT list_sort(codes) AS codes, closure, true AS grown FROM seeds WHERE len(codes) < size
