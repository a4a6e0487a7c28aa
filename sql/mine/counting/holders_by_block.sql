{# Takes a block of baskets at a time down the trie: a node's bits are its parent's AND its item's. A row says
   how many baskets of a block hold a set and, with `columns`, each item with it. The joins with the trie are
   outer so that no optimiser reorders them; a miss ends at the next join.
   In: packed (`Bitmaps`), codes, trie, depth, columns. Out: set_id, code, latest, weight, and any `by`. Portable. #}
{% set carried = "w" ~ range(packed.words) | join(", w") ~ (", " ~ packed.by if packed.by else "") %}
{% set counted_words = [] %}
{% for w in range(packed.words) %}
{% set _ = counted_words.append("held.w%d & bits.w%d" % (w, w) if columns else "held.w%d" % w) %}
{% endfor %}
{% macro bits_at(level) %}
(SELECT * FROM bits WHERE code IN (SELECT code FROM {{ trie }} WHERE depth = {{ level }}))
{%- endmacro %}
WITH bits AS (
    SELECT block * {{ codes + 1 }} AS base, block * {{ codes + 1 }} + code AS key, * FROM {{ packed.table }}
    {% if not columns %}
    WHERE code IN (SELECT code FROM {{ trie }})
    {% endif %}
),

reached_1 AS (
    SELECT trie.node, trie.code AS latest, base, weight, {{ carried }}
    FROM {{ bits_at(1) }} AS bits
    LEFT JOIN {{ db.small(trie) }} AS trie ON trie.code = bits.code AND trie.depth = 1
)
{% for level in range(2, depth + 1) %}
, reached_{{ level }} AS (
    SELECT above.node, above.latest, above.base, above.weight{{ ", above." ~ packed.by if packed.by }}
        {% for w in range(packed.words) %}
        , above.w{{ w }} & bits.w{{ w }} AS w{{ w }}
        {% endfor %}
    FROM (
        SELECT trie.node, trie.code AS latest, base + trie.code AS key, base, weight, {{ carried }}
        FROM reached_{{ level - 1 }} AS reached
        LEFT JOIN {{ db.small(trie) }} AS trie ON trie.parent = reached.node AND trie.depth = {{ level }}
    ) AS above
    JOIN {{ db.small(bits_at(level)) }} AS bits ON bits.key = above.key
)
{% endfor %}

SELECT
    held.node AS set_id,
    {{ "bits.code" if columns else "held.latest" }} AS code,
    held.latest,{{ " held.%s," % packed.by if packed.by }}
    held.weight * {{ db.popcounts(counted_words) }} AS weight
FROM reached_{{ depth }} AS held
{% if columns %}
JOIN {{ db.small("bits") }} AS bits ON bits.base = held.base
{% endif %}
