{# The state of a fold. A row stands for `weight` baskets that hold one itemset of one problem:
     chosen   the items picked so far
     perfect  later items that all baskets of that itemset hold
     rest     the items of these baskets that are not yet decided
     skipped  the items passed over that all of these baskets hold
   A row whose `rest` is 0 is a result, and its `weight` is the itemset's count. #}
{% macro first_state(problem, mask, weight) %}
    CAST({{ problem }} AS INTEGER) AS problem,
    CAST(0 AS BIGINT) AS chosen,
    CAST(0 AS BIGINT) AS perfect,
    {{ mask }} AS rest,
    CAST(0 AS BIGINT) AS skipped,
    CAST({{ weight }} AS BIGINT) AS weight
{% endmacro %}
