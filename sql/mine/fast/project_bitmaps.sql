{# Numbers each problem's own baskets from 0, and gives each slot a bitmap over those numbers, in blocks of
   `words` columns. A weight is a sum of powers of two, and its basket has a bit in the blocks of each. The
   level's long baskets keep the blocks that they have in `long`, and the new blocks count down from -1.
   In: level (a `ListLevel`), slots, words, blocks, powers (weight, first_word; or none), long (or none),
   shares. Out: bitmaps. Portable. #}
{% from "mine/fast/pairs.sql" import hits, in_shares %}
{% call(slots) in_shares(slots, "parent", shares) %}
WITH baskets AS {{ db.read_again() }}(
    SELECT * FROM {{ db.numbered(level.table) }} AS baskets
    WHERE cardinality(members) > 2{{ " AND cardinality(members) < %d" % level.cut if long }}
),

lines AS (
    SELECT basket, {{ db.explode("members") }} AS parent{{ ", first_word" if powers }}
    FROM baskets
    {% if powers %}
    JOIN {{ powers }} AS powers ON (baskets.weight & powers.weight) <> 0
    {% endif %}
),

{# The order must not depend on the scan, as each process of a server may number the baskets for itself. #}
holders AS (
    SELECT parent{{ ", first_word" if powers }}, {{ db.collect_members("basket") }} AS baskets
    FROM lines
    WHERE parent IN (SELECT {{ db.compact("parent", level.nodes) }} FROM {{ db.small(slots) }} AS slots)
    GROUP BY parent{{ ", first_word" if powers }}
),

numbered AS (
    SELECT parent{{ ", first_word" if powers }}, {{ db.explode_with_places("baskets", "basket") }} FROM holders
),

placed AS (
    SELECT
        parent,
        members,
        CAST({{ db.divide("place", 63) }}{{ " + first_word" if powers }} AS INTEGER) AS word,
        {{ db.bit("place % 63") }} AS own
    FROM {{ db.spread("baskets", level.table.rows) }} AS baskets
    JOIN {{ db.small("numbered") }} AS numbered USING (basket)
),

words AS (
    SELECT node, {{ db.divide("word", words) }} AS block, word % {{ words }} AS word, bits
    FROM (
        SELECT node, word, bit_or(own) AS bits
        FROM {{ hits("placed", slots, level.nodes, ["word", "own"]) }} AS hits
        GROUP BY node, word
    ) AS words
),

blocks AS (
    SELECT node, block
        {% for w in range(words) %}
        , bit_or(CASE WHEN word = {{ w }} THEN bits ELSE 0 END) AS w{{ w }}
        {% endfor %}
    FROM words
    GROUP BY node, block
)

SELECT
    node AS code,
    -1 - block AS block,
    slots.parent * CAST({{ 2 ** 32 }} AS BIGINT) - 1 - block AS family,
    {{ db.bit(db.divide("block", blocks)) if powers else 1 }} AS weight
    {% for w in range(words) %}
    , w{{ w }}
    {% endfor %}
FROM blocks
JOIN {{ db.small(slots) }} AS slots USING (node)
{% if long %}

UNION ALL

{% with bitmaps = long, sparse = false %}{% include "mine/fast/intersect.sql" %}{% endwith %}
{% endif %}
{% endcall %}
