{# The sets to count for some rules. rules (scope, antecedent, consequent) -> (items) #}
{% from "features/rescore/parts.sql" import PARTS %}
{% for items in PARTS.values() %}
SELECT {{ items }} AS items FROM {{ rules }}
{{ "UNION" if not loop.last }}
{% endfor %}
