{# Rules with ids for items. `scope` is a list of the id of the rule's group, or empty.
   rules (position, segment?, antecedent, consequent), vocabulary, scopes -> (position, scope, antecedent, consequent) #}
WITH
{% for side in ["antecedent", "consequent"] %}
{{ side }}s AS (
    SELECT position, list_sort(list_distinct(list(id))) AS ids
    FROM (SELECT position, unnest({{ side }}) AS item FROM {{ rules }})
    JOIN {{ vocabulary }} USING (item)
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
JOIN {{ scopes }} AS scopes ON scopes.segment IS NOT DISTINCT FROM rules.segment
{% endif %}
