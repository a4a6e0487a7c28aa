{# The items that can be frequent in their group. labels, counts (part, min_count) -> labels with (min_count) #}
SELECT labels.*, counts.min_count
FROM {{ labels }} AS labels
JOIN {{ counts }} AS counts USING (part)
WHERE labels.lines >= counts.min_count{{ " AND mask & 3 <> 0" if allowed_only }}
