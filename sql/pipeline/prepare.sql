{# The baskets as a question needs them. A node is what an item is mined as: itself or a category. #}

{# For labels (id, node), the ids of their categories among those that are `alike` in some columns. #}
{% macro ancestry(labels, above, alike) %}
SELECT own.id, list(higher.id) AS ancestors
FROM {{ labels }} AS own
JOIN {{ above }} AS above USING (node)
JOIN {{ labels }} AS higher
    ON higher.node = above.ancestor{% for name in alike %} AND higher.{{ name }} = own.{{ name }}{% endfor %}

GROUP BY own.id
{% endmacro %}

{# Numbers the groups from 0, the one with no value first.
   In: lines. Out: group_id, group_value, baskets. Portable. #}
{% macro groups(lines) %}
WITH sizes AS (
    SELECT group_value, CAST({{ "sum(weight)" if lines.weighted else "count(*)" }} AS BIGINT) AS baskets
    FROM (
        SELECT group_value{{ ", max(weight) AS weight" if lines.weighted }} FROM {{ lines }} GROUP BY basket, group_value
    ) AS baskets
    GROUP BY group_value
)

SELECT CAST(row_number() OVER (ORDER BY group_value NULLS FIRST) - 1 AS BIGINT) AS group_id, group_value, baskets
FROM sizes
{% endmacro %}

{# Without a taxonomy each item counts for itself. In: labels. Out: code, node. #}
{% macro own_paths(labels) %}SELECT code, id AS node FROM {{ labels }}{% endmacro %}

{# The nodes that are items, by the words that mean them. In: nodes, called (word, label). Out: word, id. #}
{% macro aliases(nodes, called) %}
SELECT called.word, items.id
FROM {{ called }} AS called
JOIN {{ nodes.items or nodes.labels }} AS items ON called.label = {{ "items.name" if nodes.items else db.plain("items.item") }}
{% endmacro %}

{# Replaces each line's item with a number for its group and each node: group_id * stride + node.
   In: lines, codes, paths (code, node), groups (or none), stride, dated (whether every line stays, with its time).
   Out: basket, item, and any weight and time. Portable. #}
{% macro rewrite(lines, codes, paths, groups, stride, dated) %}
WITH nodes AS (
    SELECT codes.item, paths.node FROM {{ codes }} AS codes JOIN {{ paths }} AS paths ON paths.code = codes.code
)

SELECT
    lines.basket,
    {{ "coalesce(known_groups.group_id, 0) * %d + " % stride if groups }}nodes.node AS item{{ ", lines.weight" if lines.weighted }}
    {{- ", lines.time" if dated }}
FROM {{ lines }} AS lines
{{ "LEFT " if dated }}JOIN nodes ON nodes.item = lines.item
{% if groups %}
LEFT JOIN {{ groups }} AS known_groups ON known_groups.group_value = lines.group_value
{% endif %}
{% endmacro %}

{# What each mined item stands for.
   In: mined (a dictionary's labels), nodes, groups (or none), stride (none if nothing was rewritten).
   Out: the table of `ItemLabels`, with code, min_count and node. #}
{% macro labels(mined, nodes, groups, stride) %}
WITH keyed AS (
    SELECT
        id,
        code,
        lines,
        min_count,
        CAST({{ "item % " ~ stride if stride else "id" }} AS INTEGER) AS node,
        CAST({{ "item // " ~ stride if stride else 0 }} AS BIGINT) AS group_id
    FROM {{ mined }}
)
{% if nodes.above %}
, ancestry AS ({{ ancestry("keyed", nodes.above, ["group_id"]) }})
{% endif %}

SELECT
    keyed.*,
    nodes.* SIMILAR TO 'item|mask|categories',
    {{ "known_groups.group_value, known_groups.baskets," if groups }}
    {{ "coalesce(ancestry.ancestors, []) AS ancestors" if nodes.above }}
FROM keyed
JOIN {{ nodes.labels }} AS nodes ON nodes.id = keyed.node
{% if groups %}
JOIN {{ groups }} AS known_groups ON known_groups.group_id = keyed.group_id
{% endif %}
{% if nodes.above %}
LEFT JOIN ancestry ON ancestry.id = keyed.id
{% endif %}
{% endmacro %}
