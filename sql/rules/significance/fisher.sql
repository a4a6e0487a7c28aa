{# Fisher's exact test: the chance that the first cell is at least `a`, given the margins.
   The tail that leads away from the mean is summed, as a multiple of its first term, until the
   rest cannot matter. If that is the lower tail, the columns are swapped and p is what remains.
   In: cells (id, a, b, c, d), two_sided (doubles p, where the outcome could have gone either way). Out: id, log_p. #}
{% set STRIDE = 8 %}

{# ln(k!) - k ln(k) + k. The large parts of the factorials cancel, so they are never formed. #}
{% macro stirling(k) %}
CASE WHEN {{ k }} = 0 THEN 0 WHEN {{ k }} < 200 THEN lgamma({{ k }} + 1) - {{ k }} * ln({{ k }}) + {{ k }}
    ELSE ln(2 * pi() * {{ k }}) / 2 + (1 - 1 / (30 * {{ k }} * {{ k }})) / (12 * {{ k }}) END
{%- endmacro %}

{# seen * ln(seen / expected), where `gap` is their exact difference and repairs a ratio near 1. #}
{% macro surprise(seen, expected, gap) %}
{% set ratio = "(" ~ seen ~ " / (" ~ expected ~ "))" %}
CASE WHEN {{ seen }} = 0 THEN 0 WHEN {{ ratio }} = 1 THEN {{ gap }}
    ELSE {{ gap }} * {{ ratio }} * ln({{ ratio }}) / ({{ ratio }} - 1) END
{%- endmacro %}

{# A term of the tail over the one before. It is 0 where a cell runs out. #}
{% macro ratio(k) %}(b - {{ k }}) * (c - {{ k }}) / ((a + {{ k + 1 }}) * (d + {{ k + 1 }})){% endmacro %}

WITH RECURSIVE tables AS MATERIALIZED (
    SELECT row_number() OVER () AS number, *, a::HUGEINT * d > b::HUGEINT * c AS is_upper
    FROM (SELECT DISTINCT a, b, c, d FROM {{ cells }} WHERE a > 0 AND d > 0)
),

starts AS MATERIALIZED (
    SELECT
        number,
        a::DOUBLE AS a,
        b::DOUBLE AS b,
        c::DOUBLE AS c,
        d::DOUBLE AS d,
        (a + b + c + d)::DOUBLE AS n,
        (a::HUGEINT * d - b::HUGEINT * c)::DOUBLE / n AS gap
    FROM (
        SELECT number, a, b, c, d FROM tables WHERE is_upper
        UNION ALL
        SELECT number, b + 1, a - 1, d - 1, c + 1 FROM tables WHERE NOT is_upper
    )
),

tails (number, a, b, c, d, term, total) AS (
    SELECT number, a, b, c, d, 1::DOUBLE, 1::DOUBLE FROM starts

    UNION ALL

    SELECT
        number, a + {{ STRIDE }}, b - {{ STRIDE }}, c - {{ STRIDE }}, d + {{ STRIDE }},
        term_{{ STRIDE }},
        total {% for k in range(STRIDE) %} + term_{{ k + 1 }}{% endfor %}

    FROM (
        SELECT
            *,
            {% for k in range(STRIDE) %}
            term{{ "_" ~ k if k }} * ({{ ratio(k) }}) AS term_{{ k + 1 }},
            {% endfor %}
        FROM tails
        WHERE term > 1e-18 * total
    )
),

summed AS (
    SELECT
        number,
        ln(sums.total)
        {% for margin in ["(a + b)", "(c + d)", "(a + c)", "(b + d)"] %}
        + {{ stirling(margin) }}
        {% endfor %}
        {% for count in "nabcd" %}
        - {{ stirling(count) }}
        {% endfor %}
        - {{ surprise("a", "(a + b) * (a + c) / n", "gap") }}
        - {{ surprise("b", "(a + b) * (b + d) / n", "-gap") }}
        - {{ surprise("c", "(c + d) * (a + c) / n", "-gap") }}
        - {{ surprise("d", "(c + d) * (b + d) / n", "gap") }} AS log_tail
    FROM starts
    JOIN (SELECT number, max(total) AS total FROM tails GROUP BY number) AS sums USING (number)
)

{% set log_p = "CASE WHEN number IS NULL THEN 0 WHEN is_upper THEN log_tail ELSE ln(1 - exp(log_tail)) END" %}
SELECT id, {{ "least(%s + ln(2), 0)" % log_p if two_sided else log_p }} AS log_p
FROM {{ cells }}
LEFT JOIN (FROM tables JOIN summed USING (number)) USING (a, b, c, d)
