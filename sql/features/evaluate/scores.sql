{# How well each method did.
   In: methods (tables of places, by name), trials (how many independent ones the carts are worth).
   Out: method, carts, served, hits, hit_rate, reciprocal_rank, hit_rate_low, hit_rate_high. #}
{% from "rules/intervals.sql" import wilson %}
SELECT
    * EXCLUDE (turn, trials),
    {{ wilson("low", "hit_rate * trials", "trials") }} AS hit_rate_low,
    {{ wilson("high", "hit_rate * trials", "trials") }} AS hit_rate_high
FROM (
    {% for name, places in methods.items() %}
    SELECT
        {{ loop.index }} AS turn,
        {{ "%.17e" % trials }} AS trials,
        '{{ name }}' AS method,
        sum(carts)::BIGINT AS carts,
        sum(served)::BIGINT AS served,
        coalesce(sum(carts) FILTER (place > 0), 0)::BIGINT AS hits,
        hits / sum(carts) AS hit_rate,
        coalesce(sum(carts / place ORDER BY place) FILTER (place > 0), 0) / sum(carts) AS reciprocal_rank
    FROM {{ places }}
    {{ "UNION ALL" if not loop.last }}
    {% endfor %}
)
ORDER BY turn
