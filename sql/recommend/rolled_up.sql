{# lines, codes (code, item), terms (code, item: its category) -> (basket, item, weight?, segment?) #}
SELECT lines.basket, terms.item{{ ", lines.weight" if weighted }}{{ ", lines.segment" if grouped }}
FROM {{ lines }} AS lines
JOIN {{ codes }} AS codes ON codes.item = lines.item
JOIN {{ terms }} AS terms ON terms.code = codes.code
