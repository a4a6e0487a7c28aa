{# The lines of about one basket in so many. In: lines, one_in. Out: lines. Portable. #}
{% macro lines(lines, one_in) %}SELECT * FROM {{ lines }} WHERE {{ db.scatter("basket", one_in) }} = 0{% endmacro %}

{# How many pairs of frequent items the baskets hold. In: lines, codes. Out: pairs. Portable. #}
{% macro pairs(lines, codes) %}
SELECT CAST({{ db.divide("coalesce(sum(items * (items - 1)), 0)", 2) }} AS BIGINT) AS pairs
FROM (
    SELECT count(DISTINCT codes.code) AS items
    FROM {{ lines }} AS lines
    JOIN {{ codes }} AS codes ON codes.item = lines.item
    GROUP BY lines.basket
) AS sizes
{% endmacro %}

{# How many itemsets have up to this many items. In: sets, most. Out: total. #}
{% macro short(sets, most) %}SELECT count(*) AS total FROM {{ sets }} WHERE len(items) <= {{ most }}{% endmacro %}
