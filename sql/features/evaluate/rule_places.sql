{# How many carts get their hidden item at each place from the rules; 0 is at none.
   In: trials, picks (basket, code, place), item_ids (item, id). Out: place, carts, served. Portable. #}
WITH outcomes AS (
    SELECT
        max(trials.weight) AS weight,
        coalesce(min(CASE WHEN picks.code = item_ids.id - 1 THEN picks.place END), 0) AS place,
        count(picks.place) AS offered
    FROM {{ trials }} AS trials
    LEFT JOIN {{ item_ids }} AS item_ids ON item_ids.item = trials.item
    LEFT JOIN {{ picks }} AS picks ON picks.basket = trials.basket
    WHERE trials.is_hidden
    GROUP BY trials.basket
)

SELECT
    place,
    CAST(sum(weight) AS BIGINT) AS carts,
    CAST(sum(CASE WHEN offered > 0 THEN weight ELSE 0 END) AS BIGINT) AS served
FROM outcomes
GROUP BY place
