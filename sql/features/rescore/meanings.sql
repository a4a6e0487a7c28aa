{# Only numbers are sent to the database, so its values keep their own type.
   codes (code, column), links (code, id) -> (column, id) #}
SELECT codes.{{ column }}, links.id
FROM {{ codes }} AS codes
JOIN {{ links }} AS links ON links.code = codes.code
