{# Each group's rows, and the count of the row in place `enough`. If over ten times as many rows
   reach that count and some pass it, the next count up. listing -> (part, total, cut) #}
WITH counts AS (
    SELECT {{ "part" if listing.legend.group else "0 AS part" }}, count, count(*) AS tied
    FROM {{ listing.rows }}
    GROUP BY ALL
),

running AS (
    SELECT *, sum(tied) OVER (PARTITION BY part ORDER BY count DESC) AS reaching FROM counts
)

SELECT
    part,
    sum(tied)::BIGINT AS total,
    coalesce(
        max(count + (reaching > {{ 10 * enough }} AND reaching > tied)::INTEGER) FILTER (reaching >= {{ enough }}), 0
    ) AS cut
FROM running
GROUP BY part
