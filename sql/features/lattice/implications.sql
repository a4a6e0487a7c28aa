{# Rules in an order that is always the same, the most general first. #}
FROM {{ rules }} ORDER BY len(antecedent), antecedent
