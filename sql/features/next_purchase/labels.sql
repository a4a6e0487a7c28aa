{# The labels of the two copies of each node. A copy may stand only on its own side, and is related only to the
   categories of that side. With `one_right`, all of the right side share a category, so no set has two of them.
   In: mined (labels whose item is that of sided_lines.sql), nodes, question, one_right.
   Out: the table of `ItemLabels`, with is_right and sided_item. #}
{% from "pipeline/prepare.sql" import ancestry %}
WITH copies AS (
    SELECT
        * EXCLUDE (item, node),
        item AS sided_item,
        item > {{ nodes.labels.rows }} AS is_right,
        item - if(is_right, {{ nodes.labels.rows }}, 0) AS node
    FROM {{ mined }}
)
{% if nodes.above %}
, ancestry AS ({{ ancestry("copies", nodes.above, ["group_id", "is_right"]) }})
{% endif %}

SELECT
    copies.*,
    nodes.item,
    {{ "nodes.mask & ~if(is_right, 1, 2) AS mask," if question.selection }}
    if({{ one_right }} AND is_right, [0], []) || {{ "nodes.categories" if question.across else "[]" }} AS categories,
    {{ "coalesce(ancestry.ancestors, []) AS ancestors" if nodes.above }}
FROM copies
JOIN {{ nodes.labels }} AS nodes ON nodes.id = copies.node
{% if nodes.above %}
LEFT JOIN ancestry ON ancestry.id = copies.id
{% endif %}
