{# Some consecutive rows. baskets, span -> baskets #}
SELECT * EXCLUDE (basket) FROM {{ db.numbered(baskets, span) }}
