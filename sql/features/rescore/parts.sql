{# The set behind each count of a rule. A group's id is below those of all items. #}
{% set PARTS = {
    "count": "scope || list_sort(list_distinct(antecedent || consequent))",
    "antecedent_count": "scope || antecedent",
    "consequent_count": "scope || consequent",
    "baskets": "scope",
} %}
