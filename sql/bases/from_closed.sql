{# Pairs of closed sets as rules. pairs (source, target), closed -> (antecedent, source, target) #}
SELECT closed.codes AS antecedent, pairs.source, pairs.target
FROM {{ pairs }} AS pairs
JOIN {{ closed }} AS closed ON closed.id = pairs.source
