{# The count matrix, with its columns as ids. cells (set_id, code, count), labels -> (set_id, item, count) #}
SELECT cells.set_id, labels.id AS item, cells.count
FROM {{ cells }} AS cells
JOIN {{ labels }} AS labels USING (code)
