{# What each column's cells hold. In: cells (position, cell, number).
   Out: position and the other fields of `wide.Column`. #}
WITH tallied AS (
    SELECT position, cell, number, count(*) AS copies
    FROM {{ cells }}
    WHERE position IS NOT NULL
    GROUP BY position, cell, number
)

SELECT
    position,
    CAST(sum(copies) AS BIGINT) AS filled,
    count(*) AS variety,
    CAST(sum(CASE WHEN number IS NULL THEN 0 ELSE copies END) AS BIGINT) AS numbers,
    count(*) FILTER (WHERE number <> floor(number)) AS fractions,
    CAST(sum(CASE WHEN number < 0 THEN copies ELSE 0 END) AS BIGINT) AS negatives,
    max(number) AS greatest,
    min(cell) FILTER (WHERE number IS NULL) AS word
FROM tallied
GROUP BY position
