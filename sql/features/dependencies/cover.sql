{# The cover is mined from the agreements, as if they were baskets. #}
{% from "pipeline/labels.sql" import labelled %}

{# The basket of all columns makes every set of them frequent. In: agreements, width. Out: basket, item. #}
{% macro lines(agreements, width) %}
SELECT agreement AS basket, unnest(list_filter(range({{ width }}), lambda item: agreement >> item & 1 = 1) || [NULL]) AS item
FROM (FROM {{ agreements }} UNION SELECT {{ 2 ** width - 1 }})
{% endmacro %}

{# Rules as dependencies. An item's id is its column's. In: rules, names. Out: determinant, dependent, error. #}
{% macro listed(rules, names) %}
SELECT
    {{ labelled("rules.antecedent", names) }} AS determinant,
    {{ labelled("rules.consequent", names) }} AS dependent,
    0::DOUBLE AS error
FROM (FROM {{ rules }} ORDER BY len(antecedent), antecedent) AS rules
{% endmacro %}
