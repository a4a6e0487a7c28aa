{# The lines of about one basket in `one_in`. lines -> lines #}
SELECT * FROM {{ lines }}
WHERE {{ db.scatter("basket", one_in) }} = 0
