{# The lines of some whole baskets, in the table's order. lines -> (basket, item) #}
SELECT basket, item
FROM {{ lines }} AS lines
WHERE hash(basket) < {{ 2 ** 64 // one_in }} AND item IS NOT NULL
