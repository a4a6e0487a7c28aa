{# What there is to say about the items' names. In: naming.
   Out: undecided (an id with several names), clash (a label of two ids), unnamed (ids),
   shared (how many), matched (words that exclude something), excluded (how many lines). #}
SELECT
    min(id) FILTER (choices > 1 AND NOT excluded) AS undecided,
    (SELECT label FROM {{ naming }} GROUP BY label HAVING count(*) > 1 LIMIT 1) AS clash,
    list(id ORDER BY id) FILTER (name IS NULL AND NOT excluded) AS unnamed,
    count(*) FILTER (shared) AS shared,
    flatten(list(matched) FILTER (excluded)) AS matched,
    CAST(coalesce(sum(lines) FILTER (excluded), 0) AS BIGINT) AS excluded
FROM {{ naming }}
