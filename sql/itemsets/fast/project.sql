{# Gives each problem its own baskets, cut down to its slots: a word, or an array if `wide`.
   A span has so few baskets that one `line` number can name a basket with a member.
   baskets (members, weight?), spans, slots -> (problem, members, weight), the equal ones merged #}
{% from "itemsets/fast/pair_key.sql" import high %}
{% set array_join_keys = 2 ** 20 %}
{% set weight = ", weight" if weighted else "" %}
{% set line = "line" if spans[0] else "basket, member" %}
WITH
{% for span in spans %}
firsts_{{ loop.index }} AS (
    SELECT
        {{ "%s | member AS line" % high("basket", span | length, members) if span else "basket" }},
        member,
        {{ high("member", members, members) }} AS high,
        members{{ weight }}
    FROM (
        SELECT basket, {{ db.explode("members") }} AS member, members{{ weight }}
        FROM {{ db.numbered(baskets, span) }} AS baskets
    ) AS lines
    WHERE member IN (SELECT {{ db.compact("problem", members) }} FROM {{ db.small(slots) }} AS slots)
),

pairs_{{ loop.index }} AS (
    SELECT {{ line }}, high | partner AS pair{{ weight }}
    FROM (SELECT *, {{ db.explode("members") }} AS partner FROM firsts_{{ loop.index }}) AS pairs
    {% if members ** 2 > array_join_keys %}
    {# With fewer keys, the join is a look-up in an array, which is quicker than this test. #}
    WHERE member < partner
    {% endif %}
),
{% endfor %}

projected AS (
    {% for span in spans %}
    SELECT
        {{ "line & %d" % (2 ** (members - 1).bit_length() - 1) if span else "member" }} AS problem,
        {{ db.collect_sorted(db.compact("slots.slot", slots.rows)) if wide else "bit_or(slots.own)" }} AS members
        {{- ", max(weight) AS weight" if weighted }}
    FROM pairs_{{ loop.index }} AS pairs
    JOIN {{ db.small(slots) }} AS slots ON slots.pair = pairs.pair
    GROUP BY {{ line }}
    {{ "UNION ALL" if not loop.last }}
    {% endfor %}
)

SELECT problem, members, CAST({{ "sum(weight)" if weighted else "count(*)" }} AS BIGINT) AS weight
FROM projected
GROUP BY problem, members
