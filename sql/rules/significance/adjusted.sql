{# Corrects p-values for the number of tests. They come as logarithms, which do not underflow.
   "search-space" is Bonferroni's correction over every rule that the catalogue allows, mined or not. The rules
   of k items share 1 / (k (k - 1)) of the error, and these shares add up to less than 1. A rule of one item
   has no antecedent, so it cannot be significant. The other corrections count the tests that are defined.
   In: tested (id, log_p), correction, space (for "search-space": the rules, and how many items and groups),
   tests (their number, if those that are left out all have higher p-values; by default, those given).
   Out: id, p, log10_p, adjusted_p. #}
{% set LOG_ADJUSTED = {
    "search-space": "log_p + log_tests",
    "bonferroni": "log_p + ln(tests)",
    "holm": "max(log_p + ln(tests - place + 1)) OVER (ORDER BY place ROWS UNBOUNDED PRECEDING)",
    "benjamini-hochberg": "min(log_p + ln(tests / place)) OVER (ORDER BY place DESC ROWS UNBOUNDED PRECEDING)",
} %}
{% if correction == "search-space" %}
WITH sized AS (
    SELECT rowid AS id, greatest(len(antecedent) + len(consequent), 2)::DOUBLE AS k FROM {{ space.rules }}
),

layers AS (
    SELECT
        k,
        lgamma(n + 1) - lgamma(n - k + 1) - lgamma(k + 1)
        + ln(2 ** k - 2) + ln(k * (k - 1) * {{ space.groups }}) AS log_tests
    FROM (SELECT DISTINCT k, greatest({{ space["items"] }}, k) AS n FROM sized)
),

counted AS (FROM {{ tested }} JOIN sized USING (id) JOIN layers USING (k) WHERE log_p IS NOT NULL)
{% else %}
WITH counted AS (
    SELECT *, row_number() OVER (ORDER BY log_p) AS place, {{ tests | default("count(*) OVER ()") }} AS tests
    FROM {{ tested }}
    WHERE log_p IS NOT NULL
)
{% endif %}

SELECT id, exp(log_p) AS p, log_p / ln(10) AS log10_p, exp(least({{ LOG_ADJUSTED[correction] }}, 0)) AS adjusted_p
FROM counted
UNION ALL
SELECT id, NULL, NULL, NULL FROM {{ tested }} WHERE log_p IS NULL
