{# Packs each basket into one word, which also removes repeats, and merges equal baskets.
   In: lines, codes. Out: problem (0), members, weight. Portable. #}
WITH packed AS (
    SELECT
        bit_or(bits.mask) AS mask,
        {{ "max(lines.weight)" if lines.weighted else "1" }} AS weight
    FROM {{ lines }} AS lines
    JOIN (SELECT item, {{ db.bit("code") }} AS mask FROM {{ codes }}) AS bits ON bits.item = lines.item
    GROUP BY lines.basket
)

SELECT 0 AS problem, mask AS members, CAST({{ "sum(weight)" if lines.weighted else "count(*)" }} AS BIGINT) AS weight
FROM packed
GROUP BY mask
