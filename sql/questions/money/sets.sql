{# rows -> (items) #}
SELECT whole AS items FROM {{ rows }}
