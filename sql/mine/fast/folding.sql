{# What comes before and after fold.sql. #}
{% from "mine/apart.sql" import first_categories %}

{# The first state of a fold. A row stands for `weight` baskets that hold one itemset of one problem:
     chosen  the items picked so far; for closed and maximal sets, with their perfect extensions
     marks   for those kinds, the items passed over that all of these baskets hold;
             for the others, the itemset's perfect extensions
     rest    the items of these baskets that are not yet decided
   A row whose `rest` is 0 is a result, and its `weight` is the itemset's count.
   In: baskets (problem, members, weight). Out: a state. Portable. #}
{% macro state(baskets) %}
SELECT
    CAST(problem AS INTEGER) AS problem,
    CAST(0 AS BIGINT) AS chosen,
    CAST(0 AS BIGINT) AS marks,
    members AS rest,
    CAST(sum(weight) AS BIGINT) AS weight
FROM {{ baskets }}
GROUP BY problem, members
{% endmacro %}

{# The least count in each problem, where groups have their own. In: slots. Out: problem, min_count. #}
{% macro thresholds(slots) %}SELECT DISTINCT parent AS problem, min_count FROM {{ slots }}{% endmacro %}

{# For each slot's bit, `turn`, the bits of its category, which choosing it rules out. It may take the bits
   `absorbed` along as perfect extensions: for frequent sets, only those that are alone in their category.
   In: slots, search. Out: problem, turn, rivals, absorbed. #}
{% macro rivals(slots, search) %}
SELECT
    *,
    {{ "turn | bit_or(if(rivals = turn, turn, 0)) OVER (PARTITION BY problem)" if search.kind == "frequent" else "-1::BIGINT" }}
        AS absorbed
FROM (
    SELECT parent AS problem, {{ db.bit("position") }} AS turn, bit_or(turn) OVER (PARTITION BY parent, category) AS rivals
    FROM {{ slots }}
    JOIN {{ first_categories(search.apart) }} USING (item)
)
{% endmacro %}

{# The results in a state. In: state. Out: problem, chosen, perfect, count. Portable. #}
{% macro found(state) %}
SELECT problem, chosen, marks AS perfect, weight AS count
FROM {{ state }}
WHERE rest = 0
{% endmacro %}

{# One of several slices of the rows that are still to be decided. An itemset's rows stay together, so slices can
   be folded apart. The modulus differs by `level`, so that a slice can be sliced again.
   In: state, level, slices, slice. Out: a state. Portable. #}
{% macro undecided(state, level, slices, slice) %}
SELECT problem, chosen, marks, rest, weight
FROM {{ state }}
WHERE rest <> 0 AND (chosen % 1000003 + problem + 1) % {{ 1009 + 2 * level }} % {{ slices }} = {{ slice }}
{% endmacro %}
