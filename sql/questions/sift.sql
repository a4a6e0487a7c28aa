{# The rules whose sides and lengths fit. Those that lack a required item are not `selected`, and are
   kept only as `general` rules to compare the others with.
   rules, legend, question -> rules with (selected?, part?, segment?, baskets?) #}
{% from "questions/marks.sql" import all_have, hold, with_group %}
{% set selection, labels = question.selection, legend.labels %}
SELECT
    *,
    {% if selection %}
    {{ hold(selection.required, "antecedent || consequent", labels) }}
        {{ "AND len(antecedent) > 0" if selection.antecedent }} AS selected
    {% endif %}
FROM {{ with_group(rules, "consequent", legend) }}
WHERE true
{% if selection %}
    AND {{ all_have(1, "antecedent", labels) }}
    AND {{ all_have(2, "consequent", labels) }}
    {{ "AND selected" if not general }}
{% endif %}
{% if question.max_length %}
    AND len(antecedent) + len(consequent) <= {{ question.max_length }}
{% endif %}
{% if question.max_consequent %}
    AND len(consequent) <= {{ question.max_consequent }}
{% endif %}
