{# Packs each basket into an array of codes. With `starts`, only the baskets of one portion. Repeated lines are
   "kept", "searched" for in each array, or "sorted" next to each other and dropped. With a code `head`, a word
   also has a bit for each code from there up.
   In: lines, codes, repeats, head, starts (portion, first; or none), portion.
   Out: members, and any head and weight. Portable. #}
{% set weight = ", weight" if lines.weighted else "" %}
WITH coded AS (
    SELECT lines.basket, codes.code{{ ", own_bit" if head is not none }}{{ weight }}
    FROM {{ lines }} AS lines
    JOIN (
        SELECT item, {{ db.compact("code", codes.rows) }} AS code
            {% if head is not none %}
            , CASE WHEN code >= {{ head }} THEN {{ db.bit("code - %d" % head) }} ELSE 0 END AS own_bit
            {% endif %}
        FROM {{ codes }}
    ) AS codes ON codes.item = lines.item
    {% if starts and portion > 0 %}
        AND lines.basket >= (SELECT first FROM {{ starts }} WHERE portion = {{ portion }})
    {% endif %}
    {% if starts and portion < starts.rows - 1 %}
        AND lines.basket < (SELECT first FROM {{ starts }} WHERE portion = {{ portion + 1 }})
    {% endif %}
)

SELECT
    {{ db.collect_distinct("code") if repeats == "searched" else db.collect_members("code") }} AS members
    {{- ", bit_or(own_bit) AS head" if head is not none }}
    {{- ", max(weight) AS weight" if lines.weighted }}
{% if repeats == "sorted" %}
FROM (
    SELECT *, lag(basket) OVER () = basket AND lag(code) OVER () = code AS is_repeat
    {# An optimiser may drop an ORDER BY that has no OFFSET. #}
    FROM (SELECT * FROM coded ORDER BY basket, code OFFSET 0) AS sorted
) AS compared
WHERE is_repeat IS NOT TRUE
{% else %}
FROM coded
{% endif %}
GROUP BY basket
