{# baskets (the key's columns, weight), keys (column -> quoted name) -> (the basket's key, weight?) #}
SELECT
    {% for column, name in keys.items() %}
    baskets.{{ column }} AS {{ name }},
    {% endfor %}
    {{ "baskets.weight" if weighted }}
FROM {{ baskets }} AS baskets
ORDER BY ALL
