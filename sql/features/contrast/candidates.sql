{# The rules of either side, each once.
   In: rules (as lists of ids), either (position, is_before), vocabulary (of items.sql), groups (or none),
   with_ids.
   Out: any group_value, the sides, any ids, in_before, in_after. #}
{% from "pipeline/labels.sql" import labelled %}
WITH merged AS (
    SELECT group_ids, rules.antecedent, rules.consequent, bool_or(is_before) AS in_before, bool_or(NOT is_before) AS in_after
    FROM {{ rules }} AS rules
    JOIN {{ either }} USING (position)
    GROUP BY ALL
),

labels AS (SELECT DISTINCT id, unique_label AS item FROM {{ vocabulary }}),

ids AS (SELECT DISTINCT id, label_id AS item FROM {{ vocabulary }})

SELECT
    {% if groups %}
    (SELECT min(group_value) FROM {{ groups }} WHERE id = merged.group_ids[1]) AS group_value,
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
