{# lines, held_out (basket) -> the lines of the other baskets #}
SELECT lines.*
FROM {{ lines }} AS lines
WHERE NOT EXISTS (SELECT 1 FROM {{ held_out }} AS held_out WHERE held_out.basket = lines.basket)
