{# What the open itemsets are sure to grow into, to foresee a result that explodes.
     sure   the most open items held by one row that is frequent by itself
     likely a size at which half the subsets of the `width` open items are frequent: on average
            they lose half of the baskets that can be spared (Markov's inequality)
   state -> (length, width, sure, likely, itemsets) #}
WITH branches AS (
    SELECT
        {{ db.popcount("chosen") }} AS length,
        {{ db.popcount("bit_or(rest)") }} AS width,
        max(CASE WHEN weight >= {{ min_count }} THEN {{ db.popcount("rest") }} ELSE 0 END) AS sure,
        sum(weight) AS baskets,
        sum(weight * {{ db.popcount("rest") }}) AS held
    FROM {{ state }}
    GROUP BY problem, chosen
    HAVING sum(weight) >= {{ min_count }}
),

sized AS (
    SELECT
        length,
        width,
        sure,
        CAST(least(width, floor(
            (baskets - {{ min_count }}) * width / (2 * (baskets * width - held) + 1)
        )) AS INTEGER) AS likely
    FROM branches
)

SELECT length, width, sure, likely, count(*) AS itemsets
FROM sized
GROUP BY length, width, sure, likely
