{# The items that stay, with their ids. In: naming. Out: code, item_id, name, label. #}
SELECT code, item_id, name, label FROM {{ naming }} WHERE NOT excluded
