{# The same items, to be looked up by their names. In: named. Out: its columns. #}
SELECT item, item_id, {{ db.plain("item") }} AS word, false AS is_id FROM {{ named }}
