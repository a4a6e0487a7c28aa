{# The smallest groups of those with the lowest threshold. groups, counts -> (segment, baskets) #}
SELECT segment, baskets
FROM {{ groups }}
JOIN {{ counts }} AS counts USING (part)
WHERE counts.min_count = (SELECT min(min_count) FROM {{ counts }})
ORDER BY baskets, segment
LIMIT 5
