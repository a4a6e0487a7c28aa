{# Pairs the items of the baskets with those of the rules.
   In: vocabulary (id, word, is_id), meant (word, is_id, code). Out: code, id. #}
SELECT DISTINCT code, id FROM {{ vocabulary }} JOIN {{ meant }} USING (word, is_id)
