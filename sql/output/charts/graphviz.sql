{# The statements of a Graphviz file. In: nodes, covers. Out: statements (as one text). #}
{% macro escaped(items) %}
array_to_string(list_transform({{ items }}, lambda item: regexp_replace(
    replace(replace(replace(item, '\', '\\'), '"', '\"'), '&', '&amp;'), '[[:cntrl:]]', ' ', 'g'
) || '\n'), '')
{%- endmacro %}
WITH statements AS (
    SELECT
        0 AS part, id AS first, 0 AS second,
        format('  {} [label="{}({})"];', id, {{ escaped("items") }}, count) AS line
    FROM {{ nodes }}
    UNION ALL
    SELECT
        1, subset, superset,
        format('  {} -> {} [{}];', subset, superset, CASE WHEN is_rule
            THEN format('label="{:.1f}%"', 100 * confidence) ELSE 'color=gray, arrowhead=none' END)
    FROM {{ covers }}
)

SELECT coalesce(string_agg(line || chr(10), '' ORDER BY part, first, second), '') AS statements
FROM statements
