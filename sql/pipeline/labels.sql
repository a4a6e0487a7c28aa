{# From item ids back to what users know the items by. #}
{% from "rules/masks.sql" import of_each %}

{# The items that a list of ids stands for. #}
{% macro labelled(ids, labels) %}{{ of_each("item", ids, labels) }}{% endmacro %}

{# The ids of the categories above these items. #}
{% macro ancestors(ids, labels) %}flatten({{ of_each("ancestors", ids, labels) }}){% endmacro %}

{# The source's id of each item that is shown by its name. A category has none.
   In: labels (id, item, node), nodes (id, name: those that are items, with a taxonomy), names (label, item_id).
   Out: id, item. #}
{% macro source_ids(labels, nodes, names) %}
SELECT labels.id, names.item_id AS item
FROM {{ labels }} AS labels
{% if nodes %}
LEFT JOIN {{ nodes }} AS nodes ON nodes.id = labels.node
{% endif %}
LEFT JOIN {{ names }} AS names ON names.label = {{ "nodes.name" if nodes else "labels.item" }}
{% endmacro %}
