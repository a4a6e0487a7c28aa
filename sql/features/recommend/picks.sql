{# The best `k` items that each cart is offered and does not hold. One antecedent's late offers
   cannot be among them, even if the cart holds early ones.
   In: holders (set_id, basket, members), offers, k. Out: basket, code, offer, place. Portable. #}
WITH best AS (
    SELECT holders.basket, offers.code, min(offers.offer) AS offer
    FROM (SELECT *, cardinality(members) AS size FROM {{ holders }} AS holders) AS holders
    JOIN {{ db.small(offers) }} AS offers ON offers.set_id = holders.set_id
    WHERE offers.turn < {{ k }} + holders.size
        AND NOT {{ db.contains("holders.members", "offers.code") }}
    GROUP BY holders.basket, offers.code
),

ranked AS (
    SELECT basket, code, offer, row_number() OVER (PARTITION BY basket ORDER BY offer) AS place
    FROM best
)

SELECT basket, code, offer, CAST(place AS INTEGER) AS place FROM ranked WHERE place <= {{ k }}
