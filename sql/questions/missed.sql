{# The first terms that match nothing, each with a name that is much like it, if any.
   terms, hits, names -> (option, text, nearest) #}
WITH missed AS (
    SELECT DISTINCT term, option, text FROM {{ terms }} ANTI JOIN {{ hits }} USING (term)
    ORDER BY term LIMIT 10
),

likeness AS (
    SELECT term, name, jaro_winkler_similarity(lower(text), lower(name)) AS score
    FROM missed, {{ names }}
)

SELECT option, text, first(name ORDER BY score DESC, name) AS nearest
FROM missed
LEFT JOIN likeness ON likeness.term = missed.term AND score > 0.85
GROUP BY missed.term, option, text
ORDER BY missed.term
