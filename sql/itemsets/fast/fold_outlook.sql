{# What the open itemsets are sure to grow into, to foresee a result that explodes.
     sure   the most open items held by one row that is frequent by itself
     likely a size at which half the subsets of the `width` open items are frequent: on average
            they lose half of the baskets that can be spared (Markov's inequality)
   state -> (length, width, sure, likely, itemsets) #}
{% set least_count = "slots.min_count" if slots else min_count %}
WITH branches AS (
    SELECT
        {{ db.popcount("chosen") }} AS length,
        {{ db.popcount("bit_or(rest)") }} AS width,
        max(CASE WHEN weight >= {{ least_count }} THEN {{ db.popcount("rest") }} ELSE 0 END) AS sure,
        sum(weight) AS baskets,
        sum(weight * {{ db.popcount("rest") }}) AS held,
        sum(weight) - max({{ least_count }}) AS spare
    FROM {{ state }} AS state
    {% if slots %}
    JOIN {{ slots }} AS slots ON slots.problem = state.problem AND slots.position = 0
    {% endif %}
    WHERE rest <> 0
    GROUP BY state.problem, chosen
),

sized AS (
    SELECT
        length,
        width,
        sure,
        CAST(least(width, floor(spare * width / (2 * (baskets * width - held) + 1))) AS INTEGER) AS likely
    FROM branches
    WHERE spare >= 0
)

SELECT length, width, sure, likely, count(*) AS itemsets
FROM sized
GROUP BY length, width, sure, likely
