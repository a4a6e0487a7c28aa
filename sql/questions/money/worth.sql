{# The value of each atom in each basket, and as atom -1 of the whole basket. Decimals add up to the
   same in any order. lines, codes, atoms -> (basket, atom, worth) #}
{% set worth = "sum(CAST(lines.value%s AS DECIMAL(38, 9)))" % (" * lines.weight" if weighted else "") %}
WITH items AS (
    SELECT codes.item, atoms.atom FROM {{ codes }} AS codes JOIN {{ atoms }} AS atoms ON atoms.code = codes.code
)

SELECT lines.basket, items.atom, {{ worth }} AS worth
FROM {{ lines }} AS lines
JOIN items ON items.item = lines.item
GROUP BY lines.basket, items.atom

UNION ALL

SELECT lines.basket, -1, {{ worth }} FROM {{ lines }} AS lines GROUP BY lines.basket
