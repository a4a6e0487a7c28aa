{# The lines that an evaluation judges by. In: lines, codes (code, item), terms (code, may_offer,
   category), rolled_up, weighted, grouped. Out: basket, item, may_offer, and any weight and group_value. #}
SELECT
    lines.basket,
    {{ "terms.category" if rolled_up else "lines.item" }} AS item,
    terms.may_offer{{ ", lines.weight" if weighted }}{{ ", lines.group_value" if grouped }}
FROM {{ lines }} AS lines
JOIN {{ codes }} AS codes ON codes.item = lines.item
JOIN {{ terms }} AS terms ON terms.code = codes.code
