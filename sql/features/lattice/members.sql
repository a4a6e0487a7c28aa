{# The items in use, in the shape that prepare/labels.sql numbers. sets -> (code, item, lines) #}
SELECT 0 AS code, item, count(*) AS lines FROM (SELECT unnest(items) AS item FROM {{ sets }}) GROUP BY item
