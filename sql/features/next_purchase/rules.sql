{# From the itemsets of the occasions to rules. #}
{% from "rules/masks.sql" import of_each %}

{# Each set as its two sides, if it has those that a rule needs.
   In: sets, labels (id, is_right), question. Out: antecedent, consequent, count. #}
{% macro split(sets, labels, question) %}
SELECT antecedent, items[len(antecedent) + 1:] AS consequent, count
FROM (SELECT *, list_where(items, {{ of_each("NOT is_right", "items", labels) }}) AS antecedent FROM {{ sets }})
WHERE len(consequent) BETWEEN 1 AND {{ question.max_consequent or "len(consequent)" }}
    {{ "AND len(antecedent) > 0" if not question.empty_antecedent }}
{% endmacro %}

{# The sides of several items. In: rules, side. Out: items. #}
{% macro longer_sides(rules, side) %}SELECT DISTINCT {{ side }} AS items FROM {{ rules }} WHERE len({{ side }}) > 1{% endmacro %}

{# The rules with the count of one side. No line repeats, so a single item's count is that of its lines.
   In: rules, side, counts (items, count), labels (an `ItemLabels`), min_confidence (or 0).
   Out: the rules with that count. #}
{% macro counted(rules, side, counts, labels, min_confidence) %}
SELECT
    rules.*,
    CASE len(rules.{{ side }})
        WHEN 0 THEN {{ "labels.baskets" if labels.groups else labels.baskets }}
        WHEN 1 THEN labels.lines
        ELSE counts.count
    END AS {{ side }}_count
FROM {{ rules }} AS rules
JOIN {{ labels.table }} AS labels ON labels.id = coalesce(rules.{{ side }}[1], rules.consequent[1])
LEFT JOIN {{ counts }} AS counts ON counts.items = rules.{{ side }}
WHERE rules.count >= {{ min_confidence }} * {{ side }}_count
{% endmacro %}

{# The right side of each set, as the items of the occasions' lines. In: sets, labels. Out: set_id, item. #}
{% macro awaited(sets, labels) %}
SELECT set_id, sided_item AS item
FROM (SELECT set_id, unnest(items) AS id FROM {{ sets }})
JOIN {{ labels }} USING (id)
WHERE is_right
{% endmacro %}
