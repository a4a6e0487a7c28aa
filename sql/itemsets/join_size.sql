{# How many unions `join.sql` will try. level (items) -> (unions) #}
SELECT CAST(coalesce(sum(siblings * (siblings - 1) // 2), 0) AS BIGINT) AS unions
FROM (SELECT count(*) AS siblings FROM {{ level }} GROUP BY items[:-2])
