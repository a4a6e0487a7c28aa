{# What the first split leaves to do: the lines of the items that have a problem, the pairs that
   baskets have in slots, the items in either role, and the triples to count.
   slots, labels -> (lines, hits, items, triangles) #}
SELECT
    (SELECT sum(lines)::BIGINT FROM {{ labels }} WHERE code IN (SELECT problem FROM {{ slots }})) AS lines,
    sum(count)::BIGINT AS hits,
    (SELECT count(*) FROM (SELECT problem FROM {{ slots }} UNION SELECT partner FROM {{ slots }})) AS items,
    sum(triangles)::BIGINT AS triangles
FROM {{ slots }}
