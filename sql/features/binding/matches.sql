{# The items of the baskets that stand for each item of the rules. With a taxonomy, a word that is
   the label of a category, or of anything else that is mined, means that.
   In: words (word, is_id), by_id (word, code), by_name (likewise), nodes (of a taxonomy, or none).
   Out: word, is_id, code. #}
{% if nodes %}
WITH mined AS (
    SELECT paths.code, labels.item, labels.id IN (SELECT id FROM {{ nodes.items }}) AS is_item
    FROM {{ nodes.paths }} AS paths
    JOIN {{ nodes.labels }} AS labels ON labels.id = paths.node
)
{% endif %}
SELECT word, is_id, code
FROM (SELECT word, true AS is_id, code FROM {{ by_id }} UNION ALL SELECT word, false, code FROM {{ by_name }})
SEMI JOIN {{ words }} USING (word, is_id)
{% if nodes %}
WHERE code IN (SELECT code FROM mined WHERE is_item) AND (is_id OR word NOT IN (SELECT item FROM mined))
UNION
SELECT word, false, code FROM {{ words }} JOIN mined ON mined.item = word AND NOT is_id
{% endif %}
