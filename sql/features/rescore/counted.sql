{# Rules with their counts. In: rules, counts (items, count). Out: their columns, and the keys of ITEMSETS. #}
{% from "features/binding/items.sql" import ITEMSETS %}
SELECT
    rules.*,
    {% for name in ITEMSETS %}
    of_{{ name }}.count AS {{ name }},
    {% endfor %}
FROM {{ rules }} AS rules
{% for name, items in ITEMSETS.items() %}
JOIN {{ counts }} AS of_{{ name }} ON of_{{ name }}.items = {{ items }}
{% endfor %}
