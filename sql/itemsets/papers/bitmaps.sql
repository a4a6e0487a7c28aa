{# Turns the baskets on their side: for each block of up to 63 baskets of one weight, a word per
   item with a bit per basket. baskets (members, weight?) -> (block, code, word, weight) #}
WITH numbered AS (
    {% if weighted %}
    SELECT
        members,
        weight,
        row_number() OVER (ORDER BY weight) + 63 * dense_rank() OVER (ORDER BY weight) AS place
    {% else %}
    SELECT members, 1 AS weight, {{ db.row_id() }} AS place
    {% endif %}
    FROM {{ baskets }}
),

lines AS (
    SELECT
        CAST({{ db.divide("place", 63) }} AS BIGINT) AS block,
        {{ db.bit("place % 63") }} AS own,
        weight,
        {{ db.explode("members") }} AS code
    FROM numbered
)

SELECT block, code, bit_or(own) AS word, max(weight) AS weight
FROM lines
WHERE code >= {{ lowest }}
GROUP BY block, code
ORDER BY block
