{# The table of each rule's test: hits and misses on the side with the higher share, then on the
   other. A side with no basket to judge by leaves nothing to test.
   In: before (position, count), after (likewise), base (the share's denominator).
   Out: id, a, b, c, d, difference. #}
WITH paired AS (
    SELECT
        position AS id,
        earlier.count AS hits_before,
        later.count AS hits_after,
        earlier.{{ base }} - earlier.count AS misses_before,
        later.{{ base }} - later.count AS misses_after,
        (later.count::HUGEINT * earlier.{{ base }} - earlier.count::HUGEINT * later.{{ base }})::DOUBLE
            / (earlier.{{ base }}::DOUBLE * later.{{ base }}) AS difference
    FROM {{ before }} AS earlier
    JOIN {{ after }} AS later USING (position)
    WHERE earlier.{{ base }} > 0 AND later.{{ base }} > 0
)

SELECT id, hits_after AS a, misses_after AS b, hits_before AS c, misses_before AS d, difference
FROM paired
WHERE difference > 0
UNION ALL
SELECT id, hits_before, misses_before, hits_after, misses_after, difference
FROM paired
WHERE difference <= 0
