{# Turns a fold's masks into item ids. found, problems (problem, chosen, perfect, items) -> cubes #}
{% macro items_of(mask) %}
CASE WHEN {{ mask }} = 0 THEN []
    ELSE list_filter(problems.items, lambda item, place: ({{ mask }} >> (place - 1)) & 1 = 1) END
{%- endmacro %}
SELECT
    {% if closing %}
    problems.chosen || {{ items_of("found.chosen") }} AS chosen,
    problems.perfect,
    {% elif kind == "generators" %}
    problems.chosen || {{ items_of("found.chosen") }} AS chosen,
    []::INTEGER[] AS perfect,
    {% else %}
    problems.chosen || {{ items_of("found.chosen") }} AS chosen,
    problems.perfect || {{ items_of("found.perfect") }} AS perfect,
    {% endif %}
    found.count,
    {{ depth }} AS splits
FROM {{ found }} AS found
JOIN {{ problems }} AS problems USING (problem)
