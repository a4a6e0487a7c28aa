{# Turns a fold's masks into items. `items` has 64 * id + position for each slot, ascending, so that the lists
   come out in order.
   In: found, slots (parent, position, item, twins), parents (cubes), turn, depth, kind, closing. Out: cubes. #}
{% macro items_of(mask) %}
list_transform(
        list_filter(problems.items, lambda item: (found.{{ mask }} >> (item & 63)) & 1 = 1),
        lambda item: (item >> 6)::INTEGER
    )
{%- endmacro %}
WITH problems AS (
    SELECT parent AS problem, list_sort(list(item::BIGINT * 64 + position)) AS items
    FROM (SELECT parent, position, {{ "unnest(list_append(twins, item))" if closing else "item" }} AS item FROM {{ slots }})
    GROUP BY parent
)

SELECT
    {{ turn }},
    NULL,
    found.count,
    {{ "parents.chosen || " if depth }}{{ items_of("chosen") }},
    {% if kind == "frequent" %}
    CASE WHEN found.perfect = 0 THEN parents.perfect ELSE parents.perfect || {{ items_of("perfect") }} END,
    {% else %}
    parents.perfect,
    {% endif %}
    parents.steps
FROM {{ db.spread(found) }} AS found
JOIN {{ db.small("problems") }} AS problems USING (problem)
JOIN {{ db.small(parents) }} AS parents ON parents.node = found.problem
