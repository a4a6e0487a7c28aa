{# Items that differ only in case, spacing or the way their accents are stored.
   In: counts (item, count), top. Out: names, count (of them all). #}
SELECT list(name ORDER BY count DESC, name) AS names, CAST(sum(count) AS BIGINT) AS count
FROM (SELECT CAST(item AS VARCHAR) AS name, count FROM {{ counts }})
GROUP BY lower(nfc_normalize(replace(replace(name, chr(160), ''), ' ', '')))
HAVING count(*) > 1
ORDER BY 2 DESC, 1
LIMIT {{ top }}
