{# The item-to-item baseline (Deshpande and Karypis, 2004). #}

{# The offers of rules from one item to another, with their cosines as whole numbers, which add up alike everywhere.
   In: offers, rules (position, cosine). Out: set_id, code, offer, vote. #}
{% macro votes(offers, rules) %}
SELECT set_id, code, offer, round(cosine * 1e9)::BIGINT AS vote FROM {{ offers }} JOIN {{ rules }} USING (position)
{% endmacro %}

{# The `k` items that each cart lacks and that have the greatest sum of cosines to its own.
   In: holders (set_id, basket, members), votes, k. Out: basket, code, place. Portable. #}
{% macro picks(holders, votes, k) %}
WITH ranked AS (
    SELECT
        holders.basket,
        votes.code,
        row_number() OVER (PARTITION BY holders.basket ORDER BY sum(votes.vote) DESC, min(votes.offer)) AS place
    FROM {{ holders }} AS holders
    JOIN {{ db.small(votes) }} AS votes ON votes.set_id = holders.set_id
    WHERE NOT {{ db.contains("holders.members", "votes.code") }}
    GROUP BY holders.basket, votes.code
)

SELECT basket, code, CAST(place AS INTEGER) AS place FROM ranked WHERE place <= {{ k }}
{% endmacro %}
