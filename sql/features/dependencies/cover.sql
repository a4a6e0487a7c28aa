{# The Duquenne-Guigues basis as dependencies. Every column is in the basket of all columns, so
   an item's id is that of its name. rules, names -> (determinant, dependent, error) #}
{% from "pipeline/labels.sql" import labelled %}
SELECT
    {{ labelled("rules.antecedent", names) }} AS determinant,
    {{ labelled("rules.consequent", names) }} AS dependent,
    0::DOUBLE AS error
FROM (FROM {{ rules }} ORDER BY len(antecedent), antecedent) AS rules
