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

{# Numbers some rules. In: rules. Out: the rules with rule_id. #}
{% macro numbered(rules) %}SELECT *, CAST(row_number() OVER () AS INTEGER) AS rule_id FROM {{ rules }}{% endmacro %}

{# Each item of each consequent, as the occasions' lines have it, with the number of the rule's antecedent.
   In: rules (with rule_id), sets (set_id, items), labels. Out: rule_id, set_id, item, size (of the consequent). #}
{% macro awaited(rules, sets, labels) %}
SELECT rule_id, set_id, sided_item AS item, size
FROM (
    SELECT rule_id, set_id, unnest(consequent) AS id, len(consequent)::INTEGER AS size
    FROM {{ rules }}
    JOIN {{ sets }} ON items = antecedent
)
JOIN {{ labels }} USING (id)
{% endmacro %}
