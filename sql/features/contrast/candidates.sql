{# The rules of either side, each once.
   In: rules (position, scope, the sides as numbers), either (position, is_before), items (id, shown,
   shown_id), scopes (id, group_value). Out: group_value?, the sides, their ids?, in_before, in_after. #}
{% from "pipeline/labels.sql" import labelled %}
WITH merged AS (
    SELECT scope, rules.antecedent, rules.consequent, bool_or(is_before) AS in_before, bool_or(NOT is_before) AS in_after
    FROM {{ rules }} AS rules
    JOIN {{ either }} USING (position)
    GROUP BY ALL
),

labels AS (SELECT DISTINCT id, shown AS item FROM {{ items }}),

ids AS (SELECT DISTINCT id, shown_id AS item FROM {{ items }})

SELECT
    {% if grouped %}
    (SELECT min(group_value) FROM {{ scopes }} WHERE id = merged.scope[1]) AS group_value,
    {% endif %}
    {% for side in ["antecedent", "consequent"] %}
    {{ labelled("merged." ~ side, "labels") }} AS {{ side }},
    {% endfor %}
    {% for side in ["antecedent", "consequent"] if with_ids %}
    {{ labelled("merged." ~ side, "ids") }} AS {{ side }}_ids,
    {% endfor %}
    in_before,
    in_after
FROM merged
