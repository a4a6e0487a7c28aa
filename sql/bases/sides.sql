{# The two sides of each rule.
   rules (antecedent, source, target), closed -> (antecedent, consequent, count, antecedent_count) #}
{% from "bases/order/lists.sql" import minus %}
SELECT
    rules.antecedent,
    {{ minus("high.codes", "rules.antecedent") }} AS consequent,
    high.count,
    low.count AS antecedent_count
FROM {{ rules }} AS rules
JOIN {{ closed }} AS low ON low.id = rules.source
JOIN {{ closed }} AS high ON high.id = rules.target
