{# One direction of the Galois connection: the extent of the given items, or the intent of the
   given baskets. `side` is the column that is given. Nothing given yields all of the other side.
   lines, given (value), distinct, possible (false if the caller also gave an unknown item)
   -> (value, weight): a basket's weight, or 1 #}
{% set other = "basket" if side == "item" else "item" %}
SELECT {{ other }} AS value, {{ "max(weight)" if weighted and side == "item" else "1" }} AS weight
FROM {{ lines }}
WHERE {{ other }} IS NOT NULL{{ " AND false" if not possible }}
{% if given.rows %}
    AND {{ side }} IN (SELECT value FROM {{ given }})
{% endif %}
GROUP BY {{ other }}
{% if given.rows %}
HAVING count(DISTINCT {{ side }}) = {{ given.rows }}
{% endif %}
