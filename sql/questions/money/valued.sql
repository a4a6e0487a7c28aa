{# Through text, since that gives the nearest double.
   rows, sets (set_id, items), sums -> rows with (item_value, basket_value) #}
SELECT
    listed.* EXCLUDE (whole),
    coalesce(sums.item_value::VARCHAR::DOUBLE, 0) AS item_value,
    coalesce(sums.basket_value::VARCHAR::DOUBLE, 0) AS basket_value
FROM {{ rows }} AS listed
JOIN {{ sets }} AS sets ON sets.items = listed.whole
LEFT JOIN {{ sums }} AS sums USING (set_id)
