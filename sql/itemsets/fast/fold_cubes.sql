{# Turns a fold's masks into item ids, ascending. found, problems (problem, chosen, perfect, items) -> cubes #}
{% macro items_of(mask) %}
list_transform(
        list_filter(problems.items, lambda item: (found.{{ mask }} >> (item & 63)) & 1 = 1),
        lambda item: (item >> 6)::INTEGER
    )
{%- endmacro %}
SELECT
    {{ "problems.chosen || " if depth }}{{ items_of("chosen") }} AS chosen,
    {% if closing %}
    problems.perfect,
    {% elif kind == "generators" %}
    []::INTEGER[] AS perfect,
    {% else %}
    CASE WHEN found.perfect = 0 THEN problems.perfect ELSE problems.perfect || {{ items_of("perfect") }} END AS perfect,
    {% endif %}
    found.count,
    {{ depth }} AS splits
FROM {{ found }} AS found
JOIN {{ problems }} AS problems USING (problem)
