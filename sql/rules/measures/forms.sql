{# The columns of a tested row, from `log_p` and the logarithm of its corrected value. #}
{% macro forms(log_adjusted) %}
id, exp(log_p) AS p, log_p / ln(10) AS log10_p,
CASE WHEN log_p IS NOT NULL THEN exp(least({{ log_adjusted }}, 0)) END AS adjusted_p
{%- endmacro %}
