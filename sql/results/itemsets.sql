{# The itemsets that were asked for. sets (items, count), legend, question -> (items, count, support, the group?) #}
{% from "questions/marks.sql" import all_have, hold, with_group %}
SELECT *, count / {{ "baskets" if legend.group else legend.baskets }} AS support
FROM {{ with_group(sets, "items", legend) }}
WHERE len(items) >= {{ question.min_length or 1 }}
{% if question.max_length %}
    AND len(items) <= {{ question.max_length }}
{% endif %}
{% if question.selection %}
    AND {{ all_have(3, "items", legend.labels) }}
    AND {{ hold(question.selection.required, "items", legend.labels) }}
{% endif %}
