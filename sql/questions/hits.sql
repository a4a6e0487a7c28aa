{# What each term matches. A term that is a name is never taken as a pattern.
   terms, labels (id, item), names (id, name) -> (term, id, grants, denies) #}
WITH exact AS (
    SELECT term, id, grants, denies FROM {{ terms }} JOIN {{ names }} ON name = text
),

patterns AS (
    FROM {{ terms }} ANTI JOIN exact USING (term) WHERE pattern IS NOT NULL
)

FROM exact
UNION
SELECT term, id, grants, denies
FROM patterns
JOIN {{ labels }} ON CAST(item AS VARCHAR) LIKE pattern ESCAPE '\'
