{# codes, chosen (code, min_count, is_anchor) -> (item, min_count, is_anchor) #}
SELECT codes.item, chosen.min_count, chosen.is_anchor
FROM {{ codes }} AS codes
JOIN {{ chosen }} AS chosen ON chosen.code = codes.code
