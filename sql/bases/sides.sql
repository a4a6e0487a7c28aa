{# The two sides of each rule of a basis, as lists of codes.
   In: rules (source, target), has_antecedent, closed. Out: antecedent, consequent, count, antecedent_count. #}
{% from "bases/graph/lists.sql" import minus %}
{% set antecedent = "rules.antecedent" if has_antecedent else "low.codes" %}
SELECT
    {{ antecedent }} AS antecedent,
    {{ minus("high.codes", antecedent) }} AS consequent,
    high.count,
    low.count AS antecedent_count
FROM {{ rules }} AS rules
JOIN {{ closed }} AS low ON low.id = rules.source
JOIN {{ closed }} AS high ON high.id = rules.target
