{# The confident pairs of nested closed sets that are one step further apart than `previous`. Taking
   items in falling order, and skipping none, leaves exactly one way from a set to a superset.
   In: previous (or none), steps, min_confidence. Out: source, target, source_count, count, item. #}
{% if previous %}
SELECT previous.source, steps.target, previous.source_count, steps.count, steps.item
FROM {{ previous }} AS previous
JOIN {{ steps }} AS steps ON steps.source = previous.target AND steps.item < previous.item
WHERE steps.skipped = 0 AND steps.count >= {{ min_confidence }} * previous.source_count
{% else %}
SELECT source, target, source_count, count, item FROM {{ steps }} WHERE skipped = 0
{% endif %}
