{# Walks each word of baskets down the trie, as long as a basket is left in it. As in walk.sql, no step
   may lower the planner's estimate: hence an outer join, and a CASE in place of a filter.
   bitmaps (chunk, weight, code, word), trie -> (set_id, count), for the sets that occur #}
WITH reached_0 AS (
    SELECT chunk, weight, word, 0 AS node FROM {{ bitmaps }} WHERE code = -1
)
{% for level in range(1, depth + 1) %}
, reached_{{ level }} AS (
    SELECT tried.chunk, tried.weight, tried.word & bitmaps.word AS word, tried.node
    FROM (
        SELECT reached.chunk, reached.weight, reached.word, trie.node, trie.code
        FROM reached_{{ level - 1 }} AS reached
        JOIN {{ db.small(trie) }} AS trie
            ON trie.parent = CASE WHEN reached.word <> 0 THEN reached.node END AND trie.depth = {{ level }}
    ) AS tried
    LEFT JOIN {{ db.small(bitmaps) }} AS bitmaps
        ON bitmaps.chunk = tried.chunk AND bitmaps.weight = tried.weight AND bitmaps.code = tried.code
)
{% endfor %}

SELECT node AS set_id, CAST(sum(weight * {{ db.popcount("word") }}) AS BIGINT) AS count
FROM reached_{{ depth }}
WHERE word <> 0
GROUP BY node
