{# The first rules of a contrast, at each of its two times.
   In: rules, most. Out: position, antecedent, consequent, rule, time, confidence, tip. #}
{% import "output/charts/words.sql" as words %}
WITH first_rules AS (
    SELECT *, {{ words.rule() }} AS rule FROM {{ rules }} ORDER BY position LIMIT {{ most }}
)

{% for time in ["before", "after"] %}
SELECT
    position, antecedent, consequent, rule,
    '{{ time }}' AS time,
    confidence_{{ time }} AS confidence,
    format('{}{}confidence {{ time }}: {:.1f}%', rule, chr(10), 100 * confidence_{{ time }}) AS tip
FROM first_rules
{{ "UNION ALL" if loop.first }}
{% endfor %}
ORDER BY position, time DESC
