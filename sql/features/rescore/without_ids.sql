{# The items that are looked up by their names. In: named (word, is_id). Out: word. #}
SELECT word FROM {{ named }} WHERE NOT is_id
