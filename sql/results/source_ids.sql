{# The source's id of each item that is shown by its label. A category has none.
   In: labels (id, item, and node if `nodes`), nodes (id, name: those that are items) or none,
   names (label, item_id). Out: id, item. #}
SELECT labels.id, names.item_id AS item
FROM {{ labels }} AS labels
{% if nodes %}
LEFT JOIN {{ nodes }} AS nodes ON nodes.id = labels.node
{% endif %}
LEFT JOIN {{ names }} AS names ON names.label = {{ "nodes.name" if nodes else "labels.item" }}
