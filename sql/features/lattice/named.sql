{# The closed sets at either end of a rule of the basis, and those of its residue.
   rules (antecedent, consequent, count, antecedent_count), residue -> (items, count) #}
SELECT antecedent AS items, antecedent_count AS count FROM {{ rules }} WHERE len(antecedent) > 0
UNION
SELECT list_sort(antecedent || consequent), count FROM {{ rules }}
UNION
SELECT items, count FROM {{ residue }}
