{# Rules without what the taxonomy implies. `consequent_count` is still that of the whole consequent.
   rules, labels -> rules #}
{% from "questions/marks.sql" import ancestors %}
WITH stripped AS (
    SELECT
        list_filter(antecedent, lambda id: NOT list_contains(on_left, id)) AS antecedent,
        list_filter(consequent, lambda id: NOT list_contains(on_left || on_right, id)) AS consequent,
        count,
        antecedent_count,
        consequent_count
    FROM (
        SELECT
            *,
            {{ ancestors("antecedent", labels) }} AS on_left,
            {{ ancestors("consequent", labels) }} AS on_right
        FROM {{ rules }}
    )
)

SELECT DISTINCT ON (antecedent, consequent) * FROM stripped WHERE len(consequent) > 0
