{# Corrects p-values for the number of them. An undefined test does not count.
   tested (id, log_p), correction -> (id, p, log10_p, adjusted_p) #}
{% from "rules/measures/forms.sql" import forms %}
{% set LOG_ADJUSTED = {
    "bonferroni": "log_p + ln(tests)",
    "holm": "max(log_p + ln(tests - place + 1)) OVER (ORDER BY place ROWS UNBOUNDED PRECEDING)",
    "benjamini-hochberg": "min(log_p + ln(tests / place)) OVER (ORDER BY place DESC ROWS UNBOUNDED PRECEDING)",
} %}
WITH ranked AS (
    SELECT id, log_p, row_number() OVER (ORDER BY log_p) AS place, count(*) OVER () AS tests
    FROM {{ tested }}
    WHERE log_p IS NOT NULL
)

SELECT {{ forms(LOG_ADJUSTED[correction]) }} FROM ranked
UNION ALL
SELECT id, NULL, NULL, NULL FROM {{ tested }} WHERE log_p IS NULL
