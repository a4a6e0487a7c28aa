{# Rules of one family share a consequent and a group. `strength` is the confidence in units of
   2^-63, which tells apart fractions that doubles would not.
   rules -> (id, family, items: the antecedent, strength) #}
SELECT
    rowid AS id,
    dense_rank() OVER (ORDER BY consequent{{ ", " ~ group if group }}) AS family,
    antecedent AS items,
    ((count::HUGEINT << 63) // nullif(antecedent_count, 0))::UBIGINT AS strength
FROM {{ rules }}
