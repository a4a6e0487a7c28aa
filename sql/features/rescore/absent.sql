{# vocabulary -> (item), those that no basket holds #}
SELECT DISTINCT item FROM {{ vocabulary }} WHERE lines = 0 ORDER BY item
