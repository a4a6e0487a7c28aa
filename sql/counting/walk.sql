{# Walks each basket down the trie: from every node that it has reached, it tries its own items.
   baskets (basket, members, weight), trie -> (set_id, basket, weight, members, latest: the last code) #}
WITH reached_0 AS (
    SELECT basket, weight, members, 0 AS node, -1 AS latest FROM {{ baskets }}
)
{% for level in range(1, depth + 1) %}
, reached_{{ level }} AS (
    SELECT tried.basket, tried.weight, tried.members, trie.node, trie.code AS latest
    FROM (
        SELECT basket, weight, members, node, latest, {{ db.explode("members") }} AS code
        FROM reached_{{ level - 1 }}
    ) AS tried
    JOIN {{ trie }} AS trie ON trie.parent = tried.node AND trie.code = tried.code
    WHERE trie.depth = {{ level }} AND tried.code >= tried.latest
)
{% endfor %}

SELECT node AS set_id, basket, weight, members, latest FROM reached_{{ depth }}
