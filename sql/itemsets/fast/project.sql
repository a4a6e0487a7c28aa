{# Gives each problem its own baskets, cut down to its slots, and merges the equal ones.
   baskets (members, weight?), slots -> state for a fold, or (members, weight) if `wide` #}
{% from "itemsets/fast/pair_key.sql" import pair_key %}
{% from "itemsets/fast/state.sql" import first_state %}
{% set weight = ", weight" if weighted else "" %}
{% set total = "sum(weight)" if weighted else "count(*)" %}
WITH firsts AS (
    SELECT basket, {{ db.explode("members") }} AS member, members{{ weight }}
    FROM {{ db.numbered(baskets) }} AS baskets
),

pairs AS (
    SELECT basket, member, {{ db.explode("members") }} AS partner{{ weight }}
    FROM firsts
    WHERE member IN (SELECT problem FROM {{ db.small(slots) }} AS slots)
),

keyed AS (
    SELECT basket, {{ pair_key("member", "partner", members, width) }} AS pair{{ weight }}
    FROM pairs
    WHERE member < partner
),

projected AS (
    SELECT
        slots.problem,
        {{ db.collect_sorted("slots.slot") if wide else "bit_or(%s)" % db.bit("slots.position") }} AS members
        {{- weight }}
    FROM keyed
    JOIN {{ db.small(slots) }} AS slots ON slots.pair = keyed.pair
    GROUP BY keyed.basket, slots.problem{{ weight }}
)

{% if wide %}
SELECT members, CAST({{ total }} AS BIGINT) AS weight
FROM projected
GROUP BY members
{% else %}
SELECT {{ first_state("problem", "members", total) }}
FROM projected
GROUP BY problem, members
{% endif %}
