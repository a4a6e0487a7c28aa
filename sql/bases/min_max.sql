{# The rules from each generator to its own closure, and to each closed set that this confidently leads to.
   In: generators, pairs (the proper basis), closed. Out: antecedent, source, target. #}
SELECT generators.codes AS antecedent, closed.id AS source, closed.id AS target
FROM {{ generators }} AS generators
JOIN {{ closed }} AS closed ON closed.id = generators.closure
WHERE len(generators.codes) < closed.size
UNION ALL
SELECT generators.codes, pairs.source, pairs.target
FROM {{ generators }} AS generators
JOIN {{ pairs }} AS pairs ON pairs.source = generators.closure
