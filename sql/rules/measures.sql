{# Adds measures to rules, and keeps the rules that pass.
   In: rules, values (SQL by name), joined (tables with an id, by alias), non_redundant, conditions.
   Out: the rules' columns, and one for each value. #}
SELECT *
FROM (
    SELECT
        rules.*,
        {% for name, value in values.items() %}
        {{ value }} AS {{ name }},
        {% endfor %}
    FROM {{ rules }} AS rules
    {% for alias, table in joined.items() %}
    JOIN {{ table }} AS {{ alias }} ON {{ alias }}.id = rules.rowid
    {% endfor %}
    {% if non_redundant %}
    WHERE general.improvement > 0
    {% endif %}
)
{% if conditions %}
WHERE {{ conditions | join(" AND ") }}
{% endif %}
