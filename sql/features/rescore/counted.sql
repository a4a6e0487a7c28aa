{# rules, counts (items, count) -> rules.*, (count, antecedent_count, consequent_count, baskets) #}
{% from "features/rescore/parts.sql" import PARTS %}
SELECT
    rules.*,
    {% for name in PARTS %}
    of_{{ name }}.count AS {{ name }},
    {% endfor %}
FROM {{ rules }} AS rules
{% for name, items in PARTS.items() %}
JOIN {{ counts }} AS of_{{ name }} ON of_{{ name }}.items = {{ items }}
{% endfor %}
