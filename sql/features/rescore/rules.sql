{# Rules with ids for items. `scope` is a list of the id of the rule's group, or empty.
   rules (position, group_value?, antecedent, consequent, their ids if `with_ids`), vocabulary (id, item, item_id),
   scopes (id, group_value) -> (position, scope, antecedent, consequent) #}
{% from "features/rescore/members.sql" import members %}
WITH
{% for side in ["antecedent", "consequent"] %}
{{ side }}s AS (
    SELECT position, list_sort(list_distinct(list(id))) AS ids
    FROM ({{ members(rules, side, with_ids) }}) AS members
    JOIN {{ vocabulary }} AS known ON known.item = members.item
        {{ "AND known.item_id IS NOT DISTINCT FROM members.item_id" if with_ids }}
    GROUP BY position
){{ "," if loop.first }}
{% endfor %}

SELECT
    position,
    {{ "[scopes.id]" if grouped else "[]::INTEGER[]" }} AS scope,
    coalesce(antecedents.ids, []) AS antecedent,
    coalesce(consequents.ids, []) AS consequent
FROM {{ rules }} AS rules
LEFT JOIN antecedents USING (position)
LEFT JOIN consequents USING (position)
{% if grouped %}
JOIN {{ scopes }} AS scopes ON scopes.group_value IS NOT DISTINCT FROM rules.group_value
{% endif %}
