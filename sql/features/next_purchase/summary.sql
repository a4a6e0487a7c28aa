{# Gives each rule its customers and its median wait, which is the mean of the two middle ones if there are two.
   In: rules (with all_items), sets, waits. Out: the rules with customers, median_days. #}
WITH running AS (
    SELECT
        *,
        2 * sum(occasions) OVER (PARTITION BY set_id ORDER BY days) - sum(occasions) OVER (PARTITION BY set_id) AS lead
    FROM {{ waits }}
),

summed AS (
    SELECT
        set_id,
        sum(customers)::BIGINT AS customers,
        (min(days) FILTER (lead >= 0) + min(days) FILTER (lead > 0)) / 2 AS median_days
    FROM running
    GROUP BY set_id
)

SELECT rules.* EXCLUDE (all_items), customers, median_days
FROM {{ rules }} AS rules
JOIN {{ sets }} AS sets ON sets.items = rules.all_items
JOIN summed USING (set_id)
