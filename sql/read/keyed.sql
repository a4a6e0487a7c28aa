{# The rows that belong to a basket. In: table. Out: its columns. #}
SELECT * FROM {{ table }} WHERE basket IS NOT NULL
