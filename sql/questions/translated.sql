{# Each search numbers its own items. Both numberings follow the keys, so lists stay ascending.
   found [(sets, labels)], labels (id, key) -> (items, count) #}
{% for each in found %}
SELECT
    list_select(
        (SELECT list(ours.id ORDER BY own.id) FROM {{ each.labels }} AS own JOIN {{ labels }} AS ours ON ours.key = own.item),
        items
    ) AS items,
    count
FROM {{ each.sets }}
{{ "UNION ALL" if not loop.last }}
{% endfor %}
