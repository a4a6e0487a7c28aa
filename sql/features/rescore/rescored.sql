{# Saved rules with their counts and measures on other baskets.
   shown, scored, group (a quoted name) or none, columns, with_ids, order -> the columns of a rules result #}
SELECT
    {% if group %}
    shown.group_value AS {{ group }},
    {% endif %}
    shown.antecedent,
    shown.consequent,
    {% for column in columns %}
    scored.{{ column }},
    {% endfor %}
    {{ "scored.baskets," if group }}
    {{ "shown.antecedent_ids, shown.consequent_ids" if with_ids }}
FROM {{ shown }} AS shown
JOIN {{ scored }} AS scored USING (position)
ORDER BY {{ order ~ "," if order }} position
