{# Each rule on both sides, the surest change first; or the `top` largest changes of each group. A single
   item comes as the consequent of a rule with no antecedent.
   In: candidates, before, after, cells, tested, group (a quoted name, or none), columns, with_ids, of_items,
   max_p, top. Out: the rows of a contrast. #}
SELECT
    {% if group %}
    candidates.group_value AS {{ group }},
    {% endif %}
    {{ "candidates.consequent AS items" if of_items else "candidates.antecedent, candidates.consequent" }},
    CASE
        WHEN NOT candidates.in_before THEN 'appeared'
        WHEN NOT candidates.in_after THEN 'vanished'
        WHEN cells.difference > 0 THEN 'rose'
        WHEN cells.difference < 0 THEN 'fell'
        ELSE 'steady'
    END AS change,
    {% for column in columns %}
    earlier.{{ column }} AS {{ column }}_before,
    later.{{ column }} AS {{ column }}_after,
    {% endfor %}
    cells.difference,
    tested.p,
    tested.adjusted_p,
    {% if with_ids %}
    {{ "candidates.consequent_ids AS item_ids" if of_items else "candidates.antecedent_ids, candidates.consequent_ids" }}
    {% endif %}
FROM {{ candidates }} AS candidates
JOIN {{ before }} AS earlier USING (position)
JOIN {{ after }} AS later USING (position)
LEFT JOIN {{ cells }} AS cells ON cells.id = candidates.position
LEFT JOIN {{ tested }} AS tested ON tested.id = candidates.position
{% if max_p is not none %}
WHERE tested.adjusted_p <= {{ max_p }}
{% endif %}
{% set order %}
    {{ "abs(cells.difference) DESC NULLS LAST," if top }}
    round(tested.log10_p, 9) NULLS LAST,
    earlier.count + later.count DESC,
    {{ "candidates.group_value NULLS LAST," if group }}
    candidates.antecedent,
    candidates.consequent
{% endset %}
{% if top %}
QUALIFY row_number() OVER (
    {{ "PARTITION BY candidates.group_value" if group }}
    ORDER BY {{ order }}
) <= {{ top }}
{% endif %}
ORDER BY {{ order }}
