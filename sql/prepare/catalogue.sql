{# Each item with its number of lines. lines (basket, item, weight?) -> (item, lines) #}
SELECT item, CAST({{ "sum(weight)" if weighted else "count(*)" }} AS BIGINT) AS lines
FROM {{ lines }}
WHERE item IS NOT NULL
GROUP BY item {{ db.dense_groups(lines.rows // 2) }}
