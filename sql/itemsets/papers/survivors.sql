{# The frequent candidates. A row of the matrix peaks at the candidate's own count.
   batch (items, path), paths, cells (set_id, count) -> (set_id, items, path, count) #}
SELECT paths.set_id, batch.items, batch.path, counts.count
FROM (SELECT set_id, max(count) AS count FROM {{ cells }} GROUP BY set_id) AS counts
JOIN {{ paths }} AS paths USING (set_id)
JOIN {{ batch }} AS batch USING (path)
