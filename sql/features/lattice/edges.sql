{# Cover edges as users get them. covers -> (subset, superset, confidence) #}
SELECT source AS subset, target AS superset, count / source_count AS confidence
FROM {{ covers }}
ORDER BY source, target
