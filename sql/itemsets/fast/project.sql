{# Gives each problem its own baskets, cut down to its slots: a word, or an array if `wide`.
   baskets (members, weight?), spans, slots -> (problem, members, weight), the equal ones merged #}
{% from "itemsets/fast/pair_key.sql" import high %}
{% set array_join_keys = 2 ** 20 %}
{% set weight = ", weight" if weighted else "" %}
WITH
{% for span in spans %}
firsts_{{ loop.index }} AS (
    SELECT basket, {{ db.explode("members") }} AS member, members{{ weight }}
    FROM {{ db.numbered(baskets, span) }} AS baskets
),

pairs_{{ loop.index }} AS (
    SELECT basket, member, high, {{ db.explode("members") }} AS partner{{ weight }}
    FROM (SELECT *, {{ high("member", members) }} AS high FROM firsts_{{ loop.index }}) AS firsts
    WHERE member IN (SELECT owner FROM {{ db.small(slots) }} AS slots)
),
{% endfor %}

projected AS (
    {% for span in spans %}
    SELECT
        slots.owner AS problem,
        {{ db.collect_sorted(db.compact("slots.slot", slots.rows)) if wide else "bit_or(slots.own)" }} AS members
        {{- ", max(weight) AS weight" if weighted }}
    FROM (
        SELECT *, high | partner AS pair FROM pairs_{{ loop.index }}
        {% if members ** 2 > array_join_keys %}
        {# With fewer keys, the join is a look-up in an array, which is quicker than this test. #}
        WHERE member < partner
        {% endif %}
    ) AS pairs
    JOIN {{ db.small(slots) }} AS slots ON slots.pair = pairs.pair
    GROUP BY pairs.basket, slots.owner
    {{ "UNION ALL" if not loop.last }}
    {% endfor %}
)

SELECT problem, members, CAST({{ "sum(weight)" if weighted else "count(*)" }} AS BIGINT) AS weight
FROM projected
GROUP BY problem, members
