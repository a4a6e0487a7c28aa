{# Where ranges of about equally many rows begin. Equal values stay in one range.
   In: cells (position, number, and copies if `tallied`), positions, ranges. Out: position, low, high. #}
WITH tallied AS (
    SELECT position, number, {{ "sum(copies)" if tallied else "count(*)" }} AS copies
    FROM {{ cells }}
    WHERE position IN ({{ positions | join(", ") }})
    GROUP BY position, number
),

ranked AS (
    SELECT
        position,
        number,
        CAST(sum(copies) OVER (PARTITION BY position ORDER BY number) - copies AS BIGINT) AS below,
        CAST(sum(copies) OVER (PARTITION BY position) AS BIGINT) AS total
    FROM tallied
)

SELECT position, min(number) AS low, max(number) AS high
FROM ranked
GROUP BY position, {{ db.divide("below * " ~ ranges, "total") }}
