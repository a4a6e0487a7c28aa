{# The queries of the Hasse diagram. #}

{# The closed sets, with their items as text. In: nodes. Out: id, items, count, support. #}
{% macro nodes(nodes) %}
SELECT id, CAST(items AS VARCHAR[]) AS items, count, support FROM {{ nodes }} ORDER BY id
{% endmacro %}

{# The edges, each with the items that it adds. With enough confidence, an edge is a rule of the non-transitive
   basis.
   In: nodes, edges, min_confidence. Out: subset, superset, confidence, added, is_rule. #}
{% macro covers(nodes, edges, min_confidence) %}
SELECT
    subset, superset, confidence,
    list_filter(larger.items, lambda item: NOT list_contains(smaller.items, item)) AS added,
    len(smaller.items) > 0 AND confidence >= {{ min_confidence }} AS is_rule
FROM {{ edges }}
JOIN {{ nodes }} AS smaller ON smaller.id = subset
JOIN {{ nodes }} AS larger ON larger.id = superset
ORDER BY subset, superset
{% endmacro %}
