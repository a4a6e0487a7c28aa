{# Each set's first atom also brings in the whole basket. For an atom that is not there,
   array_position gives NULL on some engines and 0 on others.
   holders (set_id, atoms, worths, total), members -> (set_id, item_value, basket_value) #}
{% set place = "nullif(array_position(holders.atoms, members.atom), 0)" %}
SELECT
    holders.set_id,
    CAST(sum({{ db.element("holders.worths", place) }}) AS DECIMAL(38, 9)) AS item_value,
    CAST(sum(CASE WHEN members.is_first THEN holders.total END) AS DECIMAL(38, 9)) AS basket_value
FROM {{ holders }} AS holders
JOIN {{ db.small(members) }} AS members ON members.set_id = holders.set_id
GROUP BY holders.set_id
