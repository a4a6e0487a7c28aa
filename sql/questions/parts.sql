{# parted -> (part, baskets) #}
SELECT DISTINCT part, baskets FROM {{ parted }} ORDER BY part
