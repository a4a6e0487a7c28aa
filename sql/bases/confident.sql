{# The edges that hold as rules. edges (source, target, source_count, count, ...) -> the same #}
FROM {{ edges }}
WHERE count >= {{ min_confidence }} * source_count
{% if not empty_antecedent %}
    AND source <> 0
{% endif %}
