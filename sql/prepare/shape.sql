{# The sizes from which a pass is planned: how many rows have each length and weight.
   baskets (members, weight?) -> (length, weight, copies) #}
SELECT
    CAST(cardinality(members) AS BIGINT) AS length,
    CAST({{ "weight" if weighted else "1" }} AS BIGINT) AS weight,
    count(*) AS copies
FROM {{ baskets }}
GROUP BY cardinality(members){{ ", weight" if weighted }}
