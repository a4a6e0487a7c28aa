{# Walks each basket down the trie: from every node that it has reached, it tries its own items. No filter skips
   the rarer ones: each would lower DuckDB's estimate, until it hashed the baskets.
   In: baskets (basket, weight, members), carried (more of their columns), trie, depth.
   Out: set_id, latest (the last code), the baskets' columns. Portable. #}
{% set kept = (["basket", "weight", "members"] + carried | default([])) | join(", ") %}
WITH reached_0 AS (
    SELECT {{ kept }}, CAST(1 AS BIGINT) AS fork FROM {{ baskets }}
)
{% for level in range(1, depth + 1) %}
, reached_{{ level }} AS (
    SELECT {{ kept }}, trie.node, trie.fork, trie.code AS latest
    FROM (
        SELECT {{ kept }}, fork + code AS edge
        FROM (SELECT {{ kept }}, fork, {{ db.explode("members") }} AS code FROM reached_{{ level - 1 }}) AS each_item
    ) AS tried
    JOIN {{ db.small("(SELECT * FROM %s WHERE depth = %d)" % (trie, level)) }} AS trie ON trie.edge = tried.edge
)
{% endfor %}

SELECT node AS set_id, latest, {{ kept }} FROM reached_{{ depth }}
