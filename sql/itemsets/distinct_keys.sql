{# keyed -> (keys) #}
SELECT count(DISTINCT key) AS keys FROM {{ keyed }}
