{# Walks each basket down the trie: from every node that it has reached, it tries its own items.
   No filter skips the rarer ones: each would lower DuckDB's estimate, until it hashed the baskets.
   baskets (basket, members, weight), trie -> (set_id, basket, weight, members, latest: the last code) #}
WITH reached_0 AS (
    SELECT basket, weight, members, 0 AS node FROM {{ baskets }}
)
{% for level in range(1, depth + 1) %}
, reached_{{ level }} AS (
    SELECT tried.basket, tried.weight, tried.members, trie.node, trie.code AS latest
    FROM (
        SELECT basket, weight, members, node, {{ db.explode("members") }} AS code
        FROM reached_{{ level - 1 }}
    ) AS tried
    JOIN {{ db.small(trie) }} AS trie ON trie.parent = tried.node AND trie.code = tried.code
    WHERE trie.depth = {{ level }}
)
{% endfor %}

SELECT node AS set_id, basket, weight, members, latest FROM reached_{{ depth }}
