{# The first state of a fold. A row stands for `weight` baskets that hold one itemset of one problem:
     chosen  the items picked so far; for closed and maximal sets, with their perfect extensions
     marks   for those kinds, the items passed over that all of these baskets hold;
             for the others, the itemset's perfect extensions
     rest    the items of these baskets that are not yet decided
   A row whose `rest` is 0 is a result, and its `weight` is the itemset's count.
   baskets (problem, members, weight) -> state #}
SELECT
    CAST(problem AS INTEGER) AS problem,
    CAST(0 AS BIGINT) AS chosen,
    CAST(0 AS BIGINT) AS marks,
    members AS rest,
    CAST(sum(weight) AS BIGINT) AS weight
FROM {{ baskets }}
GROUP BY problem, members
