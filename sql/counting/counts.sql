{# holders (set_id, weight) -> (set_id, count), for the sets that occur #}
SELECT set_id, CAST(sum(weight) AS BIGINT) AS count
FROM {{ holders }} AS holders
GROUP BY set_id
