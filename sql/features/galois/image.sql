{# The extent of some items, or the intent of some baskets. With no values it is all of the other side.
   In: lines, side (the column of the values), values (value), all_known (false if an item is in no basket).
   Out: value, weight (a basket's, or 1). Portable. #}
{% set other = "basket" if side == "item" else "item" %}
SELECT {{ other }} AS value, {{ "max(weight)" if lines.weighted and side == "item" else "1" }} AS weight
FROM {{ lines }}
WHERE {{ other }} IS NOT NULL{{ " AND false" if not all_known }}
    {{ "AND %s IN (SELECT value FROM %s)" % (side, values) if values.rows }}
GROUP BY {{ other }}
{% if values.rows %}
HAVING count(DISTINCT {{ side }}) = (SELECT count(DISTINCT value) FROM {{ values }})
{% endif %}
