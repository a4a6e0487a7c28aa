{# Saved rules with their counts and measures in other baskets.
   In: original, scored, group (a quoted name, or none), columns, with_ids, order. Out: those of any rules. #}
SELECT
    {% if group %}
    original.group_value AS {{ group }},
    {% endif %}
    original.antecedent,
    original.consequent,
    {% for column in columns %}
    scored.{{ column }},
    {% endfor %}
    {{ "scored.baskets," if group }}
    {{ "original.antecedent_ids, original.consequent_ids" if with_ids }}
FROM {{ original }} AS original
JOIN {{ scored }} AS scored USING (position)
ORDER BY {{ order ~ "," if order }} position
