{# The items as siblings below the empty set. Paired with itself, an item has its count; a fold
   needs none. pairs or none, labels -> nodes (node, position, parent, item, twins, count, min_count) #}
SELECT
    labels.code AS node,
    labels.code AS position,
    0 AS parent,
    labels.id AS item,
    []::INTEGER[] AS twins,
    {{ "pairs.count," if pairs }}
    labels.min_count
FROM {{ labels }} AS labels
{% if pairs %}
JOIN {{ pairs }} AS pairs ON pairs.node = labels.code AND pairs.partner = labels.code
WHERE pairs.count >= labels.min_count
{% endif %}
