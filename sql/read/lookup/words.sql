{# The values of a column as words. In: table, column. Out: word. #}
SELECT DISTINCT {{ db.plain("given." ~ column) }} AS word FROM {{ table }} AS given WHERE given.{{ column }} IS NOT NULL
