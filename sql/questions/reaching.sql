{# The rows that reach their group's count. listing, counts (part, min_count) -> its rows #}
SELECT listed.*
FROM (FROM {{ listing.rows }} OFFSET 0) AS listed
JOIN {{ counts }} AS counts ON counts.part = {{ "listed.part" if listing.legend.group else 0 }}
WHERE listed.count >= counts.min_count
