{# Packs each basket into an array of distinct codes. lines, codes -> (members, weight?) #}
WITH coded AS (
    SELECT lines.basket, codes.code{{ ", lines.weight" if weighted }}
    FROM {{ lines }} AS lines
    JOIN {{ codes }} AS codes ON codes.item = lines.item
    {% if scattered %}
    {# An optimiser may drop an ORDER BY that has no OFFSET. #}
    ORDER BY lines.basket OFFSET 0
    {% endif %}
)

SELECT {{ db.collect_distinct("code") }} AS members{{ ", max(weight) AS weight" if weighted }}
FROM coded
GROUP BY basket
