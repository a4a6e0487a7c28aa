{# Compares two extents, or two intents: what is in exactly one of them, and what is in both.
   one, other (value, weight) -> (distance, proximity) #}
SELECT
    CAST(coalesce(sum(CASE WHEN sides = 1 THEN weight END), 0) AS BIGINT) AS distance,
    CAST(coalesce(sum(CASE WHEN sides = 2 THEN weight END), 0) AS BIGINT) AS proximity
FROM (
    SELECT count(*) AS sides, max(weight) AS weight
    FROM (SELECT value, weight FROM {{ one }} UNION ALL SELECT value, weight FROM {{ other }}) AS either
    GROUP BY value
) AS tallied
