{# The lines of all other baskets. In: lines, baskets (basket). Out: the columns of lines. #}
SELECT * FROM {{ lines }} AS lines
WHERE NOT EXISTS (SELECT 1 FROM {{ baskets }} AS unwanted WHERE unwanted.basket = lines.basket)
