{# How well each method did.
   In: methods (tables of places, by name). Out: method, carts, served, hits, hit_rate, reciprocal_rank. #}
{% for name, places in methods.items() %}
SELECT
    '{{ name }}' AS method,
    sum(carts)::BIGINT AS carts,
    sum(served)::BIGINT AS served,
    coalesce(sum(carts) FILTER (place > 0), 0)::BIGINT AS hits,
    hits / sum(carts) AS hit_rate,
    coalesce(sum(carts / place ORDER BY place) FILTER (place > 0), 0) / sum(carts) AS reciprocal_rank
FROM {{ places }}
{{ "UNION ALL" if not loop.last }}
{% endfor %}
ORDER BY method DESC
