{# The rules of all levels, with items in place of keys.
   levels, keyed -> (antecedent, consequent, count, antecedent_count, consequent_count) #}
WITH rules AS (
    {% for level in levels %}
    SELECT antecedent, consequent, count, antecedent_count FROM {{ level }}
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
