{# Rows about baskets, with the key's own columns in place of a basket's number.
   In: rows (basket and `columns`), keys (a `model.Keys`, or none where `basket` is the key), columns.
   Out: the key's columns, and `columns`. Portable. #}
SELECT
    {{ "keyed." ~ keys.columns | join(", keyed.") if keys else "found.basket" }}
    {%- for name in columns %}, found.{{ name }}{% endfor %}

FROM {{ rows }} AS found
{% if keys %}
JOIN {{ keys.table }} AS keyed ON keyed.basket = found.basket
{% endif %}
