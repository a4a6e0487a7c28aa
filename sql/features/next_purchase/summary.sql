{# Gives each rule its customers and its median wait, which is the mean of the two middle ones if there are two.
   In: rules (with rule_id), waits. Out: the rules with customers, median_days. #}
WITH running AS (
    SELECT
        *,
        2 * sum(occasions) OVER (PARTITION BY rule_id ORDER BY days) - sum(occasions) OVER (PARTITION BY rule_id) AS lead
    FROM {{ waits }}
),

summed AS (
    SELECT
        rule_id,
        sum(customers)::BIGINT AS customers,
        (min(days) FILTER (lead >= 0) + min(days) FILTER (lead > 0)) / 2 AS median_days
    FROM running
    GROUP BY rule_id
)

SELECT rules.* EXCLUDE (rule_id), customers, median_days
FROM {{ rules }} AS rules
JOIN summed USING (rule_id)
