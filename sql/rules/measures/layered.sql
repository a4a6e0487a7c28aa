{# Bonferroni's correction over every rule that the catalogue allows, mined or not. The rules of
   k items share 1 / (k (k - 1)) of the error, and these shares add up to less than 1. A rule of
   one item has no antecedent, so it cannot be significant.
   tested (id, log_p), rules, items, groups -> (id, p, log10_p, adjusted_p) #}
{% from "rules/measures/forms.sql" import forms %}
WITH sized AS (
    SELECT rowid AS id, greatest(len(antecedent) + len(consequent), 2)::DOUBLE AS k FROM {{ rules }}
),

layers AS (
    SELECT
        k,
        lgamma(greatest({{ items }}, k) + 1) - lgamma(greatest({{ items }}, k) - k + 1) - lgamma(k + 1)
        + ln(2 ** k - 2) + ln(k * (k - 1) * {{ groups }}) AS log_tests
    FROM (SELECT DISTINCT k FROM sized)
)

SELECT {{ forms("log_p + log_tests") }}
FROM {{ tested }}
JOIN sized USING (id)
JOIN layers USING (k)
