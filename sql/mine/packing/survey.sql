{# What is learnt about the baskets in order to choose how to pack and count them. #}

{# The lines of some whole baskets, in the table's order. In: lines, one_in. Out: basket, item. #}
{% macro sample(lines, one_in) %}
SELECT basket, item
FROM {{ lines }} AS lines
WHERE hash(basket) < {{ 2 ** 64 // one_in }} AND item IS NOT NULL
{% endmacro %}

{# How the lines lie in their table. In: sample. Out: repeats, scattered, ordered. #}
{% macro survey(sample) %}
SELECT
    count(*) > (SELECT count(*) FROM (SELECT DISTINCT basket, item FROM {{ sample }})) AS repeats,
    count(*) FILTER (basket <> previous) > 2 * count(DISTINCT basket) AS scattered,
    count(*) FILTER (basket < previous) <= count(DISTINCT basket) / 100 AS ordered
FROM (SELECT basket, lag(basket) OVER () AS previous FROM {{ sample }})
{% endmacro %}

{# Cuts the basket keys into ranges with about as many lines each. In: sample, portions. Out: portion, first. #}
{% macro portions(sample, portions) %}
SELECT portion, min(basket) AS first
FROM (SELECT basket, ntile({{ portions }}) OVER (ORDER BY basket) - 1 AS portion FROM {{ sample }})
GROUP BY portion
{% endmacro %}

{# How many packed baskets have each length and weight.
   In: baskets (members), weighted. Out: length, weight, copies. Portable. #}
{% macro shape(baskets, weighted) %}
SELECT
    CAST(cardinality(members) AS BIGINT) AS length,
    CAST({{ "weight" if weighted else "1" }} AS BIGINT) AS weight,
    count(*) AS copies
FROM {{ baskets }}
GROUP BY cardinality(members){{ ", weight" if weighted }}
{% endmacro %}
