{# Merges the equal baskets of several projections. baskets (problem, members, weight) -> the same #}
SELECT problem, members, CAST(sum(weight) AS BIGINT) AS weight
FROM {{ baskets }}
GROUP BY problem, members
