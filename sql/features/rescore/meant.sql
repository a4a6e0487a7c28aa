{# The items of the baskets that stand for each item of the rules. With a taxonomy, a word that is
   the label of a category, or of anything else that is mined, means that.
   In: named (word, is_id), by_id and by_name (word, code), terms (code, item, is_item) or none.
   Out: word, is_id, code. #}
SELECT word, is_id, code
FROM (SELECT word, true AS is_id, code FROM {{ by_id }} UNION ALL SELECT word, false, code FROM {{ by_name }})
SEMI JOIN {{ named }} USING (word, is_id)
{% if terms %}
WHERE code IN (SELECT code FROM {{ terms }} WHERE is_item) AND (is_id OR word NOT IN (SELECT item FROM {{ terms }}))
UNION
SELECT named.word, false, terms.code
FROM {{ named }} AS named
JOIN {{ terms }} AS terms ON terms.item = named.word AND NOT named.is_id
{% endif %}
