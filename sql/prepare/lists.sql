{# Packs each basket into an array of codes. With `starts`, only the baskets of one `portion`.
   `repeats` are "kept", "searched" for in each array, or "sorted" next to each other and dropped.
   lines, codes, starts (portion, first) or none -> (members, weight?) #}
{% set weight = ", weight" if weighted else "" %}
WITH coded AS (
    SELECT lines.basket, codes.code{{ weight }}
    FROM {{ lines }} AS lines
    JOIN (SELECT item, {{ db.compact("code", codes.rows) }} AS code FROM {{ codes }}) AS codes
        ON codes.item = lines.item
    {% if starts and portion > 0 %}
        AND lines.basket >= (SELECT first FROM {{ starts }} WHERE portion = {{ portion }})
    {% endif %}
    {% if starts and portion < starts.rows - 1 %}
        AND lines.basket < (SELECT first FROM {{ starts }} WHERE portion = {{ portion + 1 }})
    {% endif %}
)

SELECT
    {{ db.collect_distinct("code") if repeats == "searched" else db.collect("code") }} AS members
    {{- ", max(weight) AS weight" if weighted }}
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
