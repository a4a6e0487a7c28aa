{# The commonest itemsets. Single items would crowd out the rest, so they come only alone.
   In: sets, most.  Out: items, count, support. #}
SELECT items, count, support
FROM {{ sets }}
WHERE len(items) >= (SELECT least(2, max(len(items))) FROM {{ sets }})
ORDER BY count DESC, position
LIMIT {{ most }}
