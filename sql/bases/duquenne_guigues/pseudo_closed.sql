{# Of the sets that grow no more, the least for each closure are the pseudo-closed ones.
   In: sets (codes, closure). Out: antecedent, source, target. #}
SELECT sets.codes AS antecedent, sets.closure AS source, sets.closure AS target
FROM {{ sets }} AS sets
ANTI JOIN {{ sets }} AS part
    ON part.closure = sets.closure
    AND len(part.codes) < len(sets.codes)
    AND list_has_all(sets.codes, part.codes)
