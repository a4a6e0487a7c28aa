{# The values of a column. In: table, cell (an expression). Out: cell. #}
SELECT DISTINCT {{ cell }} AS cell FROM {{ table }} WHERE {{ cell }} IS NOT NULL
