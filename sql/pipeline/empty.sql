{# Counts the commonest items and their pairs, to say what threshold would give a result.
   In: lines, catalogue. Out: first_item, second_item, count; an item paired with itself is that item. Portable. #}
WITH common AS (
    SELECT item, row_number() OVER (ORDER BY lines DESC, item) AS place FROM {{ catalogue }}
),

held AS (
    SELECT DISTINCT lines.basket, common.place, {{ "lines.weight" if lines.weighted else "1" }} AS weight
    FROM {{ lines }} AS lines
    JOIN common ON common.item = lines.item AND common.place <= 20
)

SELECT a.place AS first_item, b.place AS second_item, CAST(sum(a.weight) AS BIGINT) AS count
FROM held AS a
JOIN held AS b ON b.basket = a.basket
GROUP BY a.place, b.place
