{# What a basket must hold for a rule to apply or, with `whole`, to be met.
   rules (position, scope, antecedent, consequent) -> (position, items, is_whole) #}
{% from "features/rescore/parts.sql" import PARTS %}
SELECT position, {{ PARTS.antecedent_count }} AS items, false AS is_whole FROM {{ rules }}
{% if whole %}
UNION ALL
SELECT position, {{ PARTS["count"] }}, true FROM {{ rules }}
{% endif %}
