{# The k-matrix: for each set C of k items and each item i, the count of C with i.
   In: sets (of up to k + 1 items), k, labels, ids (or none). Out: items, item, count, any item_ids and item_id. #}
{% from "pipeline/labels.sql" import labelled %}
WITH cells AS (
    SELECT
        CASE WHEN len(whole) = {{ k }} THEN whole ELSE list_filter(whole, lambda own: own <> id) END AS ids,
        id,
        count
    FROM (SELECT items AS whole, unnest(items) AS id, count FROM {{ sets }} WHERE len(items) - {{ k }} IN (0, 1))
)

SELECT {{ labelled("cells.ids", labels) }} AS items, labels.item, cells.count
{% if ids %}
    , {{ labelled("cells.ids", ids) }} AS item_ids, own.item AS item_id
{% endif %}
FROM cells
JOIN {{ labels }} AS labels USING (id)
{% if ids %}
JOIN {{ ids }} AS own USING (id)
{% endif %}
ORDER BY cells.ids, cells.id
