{# The baskets set aside that have two items or more. In each, one item is drawn to be hidden.
   If `limited`, that is an item whose line says `may_offer`, and the basket must have one.
   In: lines, held_out, limited, grouped, seed. Out: basket, item, weight, group_value, is_hidden. Portable. #}
WITH held AS (
    SELECT DISTINCT
        lines.basket,
        held_out.key_text,
        lines.item,
        {{ "lines.may_offer" if limited else "true" }} AS may_offer,
        {{ "lines.weight" if lines.weighted else "CAST(1 AS BIGINT)" }} AS weight,
        {{ "lines.group_value" if grouped else "0" }} AS group_value
    FROM {{ lines }} AS lines
    JOIN {{ held_out }} AS held_out ON held_out.basket = lines.basket
    WHERE lines.item IS NOT NULL
),

drawn AS (
    SELECT
        basket,
        item,
        weight,
        group_value,
        row_number() OVER (
            PARTITION BY basket ORDER BY may_offer DESC, md5(concat('{{ seed }}:', key_text, ':', item))
        ) AS draw,
        count(CASE WHEN may_offer THEN 1 END) OVER (PARTITION BY basket) AS choices,
        count(*) OVER (PARTITION BY basket) AS items
    FROM held
)

SELECT basket, item, weight, group_value, draw = 1 AS is_hidden FROM drawn WHERE items > 1 AND choices > 0
