{# Turns the baskets on their side: for each block of baskets of one weight, a row per item with a
   bit per basket, 63 to each of `words` columns.
   baskets (members, weight?) -> (block, code, weight, w0, w1, ...) #}
WITH numbered AS (
    {% if weighted %}
    SELECT
        members,
        weight,
        row_number() OVER (ORDER BY weight) + {{ 63 * words }} * dense_rank() OVER (ORDER BY weight) AS place
    {% else %}
    SELECT members, 1 AS weight, {{ db.row_id() }} AS place
    {% endif %}
    FROM {{ baskets }}
),

lines AS (
    SELECT
        CAST({{ db.divide("place", 63) }} AS BIGINT) AS slot,
        {{ db.bit("place % 63") }} AS own,
        weight,
        {{ db.explode("members") }} AS code
    FROM numbered
),

words AS (
    SELECT slot, code, max(weight) AS weight, bit_or(own) AS word
    FROM lines
    WHERE code >= {{ lowest }}
    GROUP BY slot, code
)

SELECT
    {{ db.divide("slot", words) }} AS block,
    code,
    max(weight) AS weight
    {% for w in range(words) %}
    , bit_or(CASE WHEN slot % {{ words }} = {{ w }} THEN word ELSE 0 END) AS w{{ w }}
    {% endfor %}
FROM words
GROUP BY 1, 2
ORDER BY 1
