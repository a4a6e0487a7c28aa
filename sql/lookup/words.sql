{# The values of a column as words. In: table, column. Out: word. #}
{% from "lookup/word.sql" import word %}
SELECT DISTINCT {{ word("given." ~ column) }} AS word FROM {{ table }} AS given WHERE given.{{ column }} IS NOT NULL
