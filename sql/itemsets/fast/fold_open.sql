{# One of several slices of the rows that are still to be decided. An itemset's rows stay together,
   so slices can be folded apart. The modulus differs by `level`, so that a slice can be sliced again.
   state -> state #}
SELECT problem, chosen, marks, rest, weight
FROM {{ state }}
WHERE rest <> 0 AND (chosen % 1000003 + problem + 1) % {{ 1009 + 2 * level }} % {{ slices }} = {{ slice }}
