{# Counts the approximate rules whose sides' closures are one step further apart than `previous`,
   as graph/tally.sql counts sets. Rules merge if their antecedents have the same count.
   In: previous (or none), tally, steps, min_confidence. Out: source_count, closure, item, rules. #}
WITH previous AS (
    {% if previous %}
    FROM {{ previous }}
    {% else %}
    SELECT NULL::BIGINT AS source_count, closure, NULL::INTEGER AS item, sum(splits) AS rules
    FROM {{ tally }}
    GROUP BY closure
    {% endif %}
)

SELECT
    coalesce(previous.source_count, steps.source_count) AS source_count,
    steps.target AS closure,
    steps.item,
    sum(previous.rules * 2 ** (steps.gain - steps.skipped - 1)) AS rules
FROM previous
JOIN {{ steps }} AS steps ON steps.source = previous.closure
{% if previous %}
WHERE steps.item < previous.item AND steps.count >= {{ min_confidence }} * previous.source_count
{% endif %}
GROUP BY ALL
