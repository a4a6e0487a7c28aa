{# `free` is the sides that take any item. labels, hits -> labels with (mask) #}
SELECT labels.*, ({{ free }} | coalesce(hits.grants, 0)) & (~coalesce(hits.denies, 0)) AS mask
FROM {{ labels }} AS labels
LEFT JOIN (
    SELECT id, bit_or(grants) AS grants, bit_or(denies) AS denies FROM {{ hits }} GROUP BY id
) AS hits USING (id)
