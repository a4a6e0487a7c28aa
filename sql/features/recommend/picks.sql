{# The best `k` items that each cart is offered and does not hold. One antecedent's late offers
   cannot be among them, even if the cart holds early ones. For an item that is not there,
   array_position gives NULL on some engines and 0 on others.
   In: holders (set_id, basket, members), offers, k. Out: basket, code, offer, place. Portable. #}
WITH best AS (
    SELECT holders.basket, offers.code, min(offers.offer) AS offer
    FROM {{ holders }} AS holders
    JOIN {{ db.small(offers) }} AS offers ON offers.set_id = holders.set_id
    WHERE offers.turn < {{ k }} + cardinality(holders.members)
        AND coalesce(array_position(holders.members, offers.code), 0) = 0
    GROUP BY holders.basket, offers.code
),

ranked AS (
    SELECT basket, code, offer, row_number() OVER (PARTITION BY basket ORDER BY offer) AS place
    FROM best
)

SELECT basket, code, offer, CAST(place AS INTEGER) AS place FROM ranked WHERE place <= {{ k }}
