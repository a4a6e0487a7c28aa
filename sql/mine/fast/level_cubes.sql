{# The cubes that one level settles: its nodes, and their links that have no slot.
   In: nodes, links, parents (cubes), turn, closing. Out: cubes. #}
{% from "mine/key.sql" import key_of, without %}
{% macro longer(cubes, extra) %}
        list_append({{ cubes }}.chosen, item) AS chosen,
        list_concat({{ cubes }}.perfect{{ ", twins" if closing }}{{ extra }}) AS perfect,
        {{ "list_append(%s.steps, %s)" % (cubes, without(key_of("twins"), "item")) if closing else "NULL" }} AS steps
{%- endmacro %}
WITH extensions AS (
    SELECT parent AS node, {{ "flatten(list(list_append(twins, item)))" if closing else "list(item)" }} AS items
    FROM {{ links }}
    WHERE is_perfect
    GROUP BY parent
),

grown AS (
    SELECT
        nodes.node,
        nodes.count,
{{ longer("parents", ", extensions.items") }}
    FROM {{ nodes }} AS nodes
    JOIN {{ parents }} AS parents ON parents.node = nodes.parent
    LEFT JOIN extensions ON extensions.node = nodes.node
)

SELECT {{ turn }}, * FROM grown

UNION ALL

SELECT
        {{ turn }},
        NULL,
        links.count,
{{ longer("grown", "") }}
FROM {{ links }} AS links
JOIN grown ON grown.node = links.parent
WHERE slot IS NULL AND NOT is_perfect
