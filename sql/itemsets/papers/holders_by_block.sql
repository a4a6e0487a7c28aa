{# Takes 63 baskets at a time down the trie of candidates: a node's word is its parent's AND its
   item's. packed (block, code, word, weight), trie -> (set_id, code, latest, weight): how many
   baskets of a block hold a candidate and, for a matrix, each item with it #}
WITH reached_1 AS (
    SELECT trie.node, trie.code AS latest, bits.block, bits.word, bits.weight
    FROM {{ packed }} AS bits
    JOIN {{ trie }} AS trie ON trie.code = bits.code AND trie.depth = 1
)
{% for level in range(2, depth + 1) %}
, reached_{{ level }} AS (
    SELECT trie.node, trie.code AS latest, above.block, above.word & bits.word AS word, above.weight
    FROM reached_{{ level - 1 }} AS above
    JOIN {{ trie }} AS trie ON trie.parent = above.node AND trie.depth = {{ level }}
    {# One computed key keeps the optimiser from joining the words before the trie. #}
    JOIN {{ packed }} AS bits
        ON bits.block * {{ codes }} + bits.code = above.block * {{ codes }} + trie.code
    WHERE (above.word & bits.word) <> 0
)
{% endfor %}

SELECT
    held.node AS set_id,
    {{ "bits.code" if columns else "held.latest" }} AS code,
    held.latest,
    {{ db.popcount("held.word & bits.word" if columns else "held.word") }}
    {{- " * held.weight" if weighted }} AS weight
FROM reached_{{ depth }} AS held
{% if columns %}
JOIN {{ packed }} AS bits ON bits.block = held.block
{% endif %}
