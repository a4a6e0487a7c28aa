{# Takes a block of baskets at a time down the trie of candidates: a node's bits are its parent's
   AND its item's. packed (block, code, weight, w0, w1, ...), trie -> (set_id, code, latest, weight):
   how many baskets of a block hold a candidate and, for a matrix, each item with it.
   The joins are outer so that no optimiser reorders them. A miss goes on as set 0, which is no
   candidate, or with a NULL weight; a filter on NULL would make them inner joins again. #}
WITH bits AS (
    SELECT * FROM {{ packed }}
),

{# Always true, but an optimiser expects few rows from it, and so hashes this side of each join. #}
sought AS (
    SELECT * FROM bits WHERE {{ db.popcount("w0") }} < 64
),

reached_1 AS (
    SELECT trie.node, trie.code AS latest, bits.*
    FROM bits
    LEFT JOIN {{ db.small(trie) }} AS trie ON trie.code = bits.code AND trie.depth = 1
)
{% for level in range(2, depth + 1) %}
, reached_{{ level }} AS (
    SELECT
        trie.node, trie.code AS latest, above.block, above.weight
        {% for w in range(words) %}
        , above.w{{ w }} & bits.w{{ w }} AS w{{ w }}
        {% endfor %}
    FROM reached_{{ level - 1 }} AS above
    LEFT JOIN {{ db.small(trie) }} AS trie ON trie.parent = above.node AND trie.depth = {{ level }}
    LEFT JOIN sought AS bits ON bits.block = above.block AND bits.code = trie.code
)
{% endfor %}

SELECT
    coalesce(held.node, 0) AS set_id,
    coalesce({{ "bits.code" if columns else "held.latest" }}, -1) AS code,
    coalesce(held.latest, {{ codes }}) AS latest,
    held.weight * (
        {% for w in range(words) %}
        {{ "+ " if w }}{{ db.popcount("held.w%d & bits.w%d" % (w, w) if columns else "held.w%d" % w) }}
        {% endfor %}
    ) AS weight
FROM reached_{{ depth }} AS held
{% if columns %}
LEFT JOIN sought AS bits ON bits.block = held.block
{% endif %}
