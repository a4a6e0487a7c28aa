{# Rules with ids for their items and groups.
   In: rules (position, the sides), with_ids, vocabulary (id, item, item_id), groups (id, group_value; or none).
   Out: position, group_ids, antecedent, consequent. #}
{% from "features/binding/items.sql" import members %}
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
    {{ "[groups.id]" if groups else "[]::INTEGER[]" }} AS group_ids,
    coalesce(antecedents.ids, []) AS antecedent,
    coalesce(consequents.ids, []) AS consequent
FROM {{ rules }} AS rules
LEFT JOIN antecedents USING (position)
LEFT JOIN consequents USING (position)
{% if groups %}
JOIN {{ groups }} AS groups ON groups.group_value IS NOT DISTINCT FROM rules.group_value
{% endif %}
