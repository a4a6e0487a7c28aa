{# The rules of all levels, with items in place of keys, and if wanted those with no antecedent.
   In: levels, seeded, keyed, baskets (a number, or a table of id, baskets), wanted (a RuleFilter),
   min_confidence.
   Out: antecedent, consequent, count, antecedent_count, consequent_count. #}
WITH rules AS (
    {% for level in levels %}
    SELECT antecedent, consequent, count, antecedent_count FROM {{ level }}{{ " WHERE consequent <> 0" if seeded }}
    {{ "UNION ALL" if not loop.last }}
    {% endfor %}
)

SELECT
    antecedents.items AS antecedent,
    consequents.items AS consequent,
    rules.count,
    rules.antecedent_count,
    consequents.count AS consequent_count
FROM rules
JOIN {{ keyed }} AS antecedents ON antecedents.key = rules.antecedent
JOIN {{ keyed }} AS consequents ON consequents.key = rules.consequent
{% if wanted.empty_antecedent %}

UNION ALL

SELECT [], items, count, {{ baskets if baskets is number else "sizes.baskets" }} AS total, count
FROM {{ keyed }}
{% if baskets is not number %}
JOIN {{ baskets }} AS sizes ON sizes.id = items[1]
{% endif %}
WHERE len(items) BETWEEN 1 AND {{ wanted.max_consequent or "len(items)" }} AND count >= {{ min_confidence }} * total
{% endif %}
