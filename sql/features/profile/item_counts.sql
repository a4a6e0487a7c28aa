{# How many baskets hold each item. In: lines, weighted. Out: item, count. #}
SELECT item, CAST({{ "sum(weight)" if weighted else "count(*)" }} AS BIGINT) AS count
FROM (SELECT DISTINCT basket, item{{ ", weight" if weighted }} FROM {{ lines }} WHERE item IS NOT NULL) AS once
GROUP BY item
