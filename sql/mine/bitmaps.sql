{# Turns the baskets into bitmaps. Each block of baskets of one weight gets a row for each wanted code, with a
   bit for each basket, 63 to each of `words` columns.
   In: baskets (members), weighted, wanted (code; or none), words, by (a column that parts blocks too, or none).
   Out: block, family (the same), code, weight, any such column, w0, w1 and so on. Portable. #}
{% set alike = ((["weight"] if weighted else []) + ([by] if by else [])) | join(", ") %}
WITH numbered AS (
    {% if alike %}
    SELECT
        members,
        {{ alike }},
        row_number() OVER (ORDER BY {{ alike }}) + {{ 63 * words }} * dense_rank() OVER (ORDER BY {{ alike }}) AS place
    {% else %}
    SELECT members, {{ db.row_id() }} AS place
    {% endif %}
    FROM {{ baskets }}
),

placed AS (
    SELECT
        *,
        CAST({{ db.divide("place", 63 * words) }} AS BIGINT) AS block,
        {{ db.divide("place", 63) }} % {{ words }} AS word,
        {{ db.bit("place % 63") }} AS own
    FROM numbered
),

lines AS (
    SELECT block, {{ db.explode("members") }} AS code{{ ", " ~ alike if alike }}
        {% for w in range(words) %}
        , w{{ w }}
        {% endfor %}
    FROM (
        SELECT *
            {% for w in range(words) %}
            , CASE WHEN word = {{ w }} THEN own ELSE 0 END AS w{{ w }}
            {% endfor %}
        FROM placed
    ) AS spread
)

SELECT block, block AS family, CAST(code AS INTEGER) AS code, {{ "max(weight)" if weighted else "1" }} AS weight
    {{- ", max(%s) AS %s" % (by, by) if by }}
    {% for w in range(words) %}
    , bit_or(w{{ w }}) AS w{{ w }}
    {% endfor %}
FROM lines
{% if wanted %}
WHERE CAST(code AS INTEGER) IN (SELECT code FROM {{ db.small(wanted) }} AS wanted)
{% endif %}
GROUP BY block, lines.code
ORDER BY block
