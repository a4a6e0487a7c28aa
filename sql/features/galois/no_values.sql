{# Shows the type of a column. lines -> (value), no row #}
SELECT {{ side }} AS value FROM {{ lines }} LIMIT 0
