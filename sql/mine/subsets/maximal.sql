{# The sets that lie in no other. The sets are indexed by bitmaps: by length and with similar ones close
   together, 63 to a chunk. A set starts from the chunks that have its rarest item in a set of the `needed`
   length or more, and intersects that bitmap with those of its other items. What is left are its supersets.
   A signature has a bit for each item, modulo 63, and rules out nearly all of those chunks at once.
   In: sets (items, count, needed; all different). Out: items, count. #}
{% set signature = "list_bit_or(list_transform(ranks, lambda rank: %s))" % db.bit("rank % 63") %}
WITH RECURSIVE rarity AS (
    SELECT id, row_number() OVER (ORDER BY count(item), id)::INTEGER AS rank
    FROM range(1, (SELECT max(items[-1]) + 1 FROM {{ sets }})) AS ids (id)
    LEFT JOIN (SELECT unnest(items) AS item FROM {{ sets }}) ON item = id
    GROUP BY id
),

ranked AS MATERIALIZED (
    SELECT *, len(ranks) AS length, {{ signature }} AS signature
    FROM (
        SELECT rowid AS id, needed, list_sort(list_select((SELECT list(rank ORDER BY id) FROM rarity), items)) AS ranks
        FROM {{ sets }}
    )
),

bitmaps AS MATERIALIZED (
    SELECT rank, length, place // 63 AS chunk, bit_or({{ db.bit("place % 63") }}) AS word, bit_or(signature) AS signature
    FROM (
        SELECT unnest(ranks) AS rank, length, place, signature
        FROM (
            SELECT *, row_number() OVER (ORDER BY length, ranks) AS place
            FROM ranked
            WHERE length >= (SELECT min(needed) FROM {{ sets }})
        )
    )
    GROUP BY ALL
),

starts AS (
    SELECT ranked.id, ranked.signature, lengths.*
    FROM ranked
    JOIN {{ db.small("(SELECT DISTINCT rank, length FROM bitmaps)") }} AS lengths
        ON lengths.rank = ranked.ranks[1] AND lengths.length >= ranked.needed
    OFFSET 0
),

candidates AS MATERIALIZED (
    SELECT id, length, chunk, word
    FROM starts
    JOIN {{ db.small("bitmaps") }} AS bitmaps USING (rank, length)
    WHERE starts.signature & bitmaps.signature = starts.signature
),

{# A set with many supersets would be followed to each. So its likeliest chunk is tried alone first. #}
absorbed AS MATERIALIZED (
    SELECT id
    FROM (
        SELECT id, likeliest.*, unnest(ranks) AS rank
        FROM (
            SELECT id, arg_max({'length': length, 'chunk': chunk}, (bit_count(word), length)) AS likeliest
            FROM candidates GROUP BY id HAVING count(*) > 10
        )
        JOIN ranked USING (id)
    )
    LEFT JOIN bitmaps USING (rank, length, chunk)
    GROUP BY id
    HAVING bit_and(coalesce(word, 0)) <> 0
),

supersets (id, ranks, place, length, chunk, word) AS (
    SELECT id, ranks, 2, candidates.length, chunk, word 
    FROM candidates ANTI JOIN absorbed USING (id) JOIN ranked USING (id)

    UNION ALL

    SELECT id, ranks, place + 1, length, chunk, supersets.word & bitmaps.word
    FROM supersets
    JOIN bitmaps USING (length, chunk)
    WHERE bitmaps.rank = ranks[place] AND supersets.word & bitmaps.word <> 0
)

SELECT items, count
FROM {{ sets }}
WHERE rowid NOT IN (SELECT id FROM supersets WHERE place > len(ranks) UNION ALL FROM absorbed)
