{# Adds to each basket its value in all, and that of each atom. Decimals add up to the same in any
   order. An item that is no atom's counts as atom -1.
   baskets, lines, codes, atoms -> baskets with (atoms, worths: in step, total) #}
WITH items AS (
    SELECT codes.item, atoms.atom FROM {{ codes }} AS codes JOIN {{ atoms }} AS atoms ON atoms.code = codes.code
),

parts AS (
    SELECT
        lines.basket,
        coalesce(items.atom, -1) AS atom,
        coalesce(sum(CAST(lines.value{{ " * lines.weight" if weighted }} AS DECIMAL(38, 9))), 0) AS worth
    FROM {{ lines }} AS lines
    LEFT JOIN items ON items.item = lines.item
    GROUP BY 1, 2
),

valued AS (
    SELECT basket, {{ db.collect("atom") }} AS atoms, {{ db.collect("worth") }} AS worths, sum(worth) AS total
    FROM parts
    GROUP BY basket
)

SELECT baskets.*, atoms, worths, total
FROM valued
JOIN {{ baskets }} AS baskets ON baskets.basket = valued.basket
