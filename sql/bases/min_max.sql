{# From each generator to its own closure, and to every closed set that this confidently leads to.
   generators, pairs, closed -> (antecedent, source, target), or with `count_only` their number #}
WITH rules AS (
    SELECT generators.codes AS antecedent, closed.id AS source, closed.id AS target
    FROM {{ generators }} AS generators
    JOIN {{ closed }} AS closed ON closed.id = generators.closure
    WHERE len(generators.codes) < closed.size

    UNION ALL

    SELECT generators.codes, pairs.source, pairs.target
    FROM {{ generators }} AS generators
    JOIN {{ pairs }} AS pairs ON pairs.source = generators.closure
)

SELECT {{ "count(*) AS rules" if count_only else "*" }} FROM rules
