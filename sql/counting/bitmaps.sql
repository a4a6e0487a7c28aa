{# For each code, a bit for each basket that has it. The baskets of one word weigh the same.
   baskets (members, weight), word (its bits) -> (chunk, weight, code, word) #}
WITH lines AS (
    SELECT place, weight, {{ db.explode("members") }} AS code
    FROM (SELECT {{ db.row_id() }} AS place, weight, members FROM {{ baskets }}) AS placed
)

SELECT chunk, weight, code, bit_or(own) AS word
FROM (
    SELECT {{ db.divide("place", word) }} AS chunk, {{ db.bit("place % " ~ word) }} AS own, weight, code
    FROM lines
) AS bits
GROUP BY chunk, weight, code
