{# In: sets.  Out: length, and how many sets have it. #}
SELECT len(items) AS length, count(*) AS sets FROM {{ sets }} GROUP BY ALL ORDER BY length
