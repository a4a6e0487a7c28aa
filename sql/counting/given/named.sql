{# rules (antecedent, consequent) -> (item), each once #}
SELECT unnest(antecedent) AS item FROM {{ rules }}
UNION
SELECT unnest(consequent) FROM {{ rules }}
