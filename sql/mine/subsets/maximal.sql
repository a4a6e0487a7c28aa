{# The sets that lie in no other. Sets are numbered so that similar ones are close, and indexed by bitmaps of 63
   sets to a word. Each set starts from the bitmap of its two rarest items and intersects it with those of its
   other items: what is left are its supersets.
   In: sets (all different). Out: items, count. #}
WITH RECURSIVE rarity AS (
    SELECT item, CAST(row_number() OVER (ORDER BY count(*), item) AS INTEGER) AS rank
    FROM (SELECT unnest(items) AS item FROM {{ sets }})
    GROUP BY item
),

ranked AS (
    SELECT id, list_sort(list(rank)) AS ranks
    FROM (SELECT rowid AS id, unnest(items) AS item FROM {{ sets }})
    JOIN rarity USING (item)
    GROUP BY id
),

numbered AS MATERIALIZED (
    SELECT id, ranks, place // 63 AS chunk, {{ db.bit("place % 63") }} AS own
    FROM (SELECT id, ranks, row_number() OVER (ORDER BY ranks) AS place FROM ranked)
),

singles AS MATERIALIZED (
    SELECT rank, chunk, bit_or(own) AS word
    FROM (SELECT unnest(ranks) AS rank, chunk, own FROM numbered)
    GROUP BY ALL
),

starts AS MATERIALIZED (
    SELECT *, ranks[1] AS first, coalesce(ranks[2], ranks[1]) AS second FROM numbered
),

couples AS (
    SELECT first, second, chunk, bit_or(own) AS word
    FROM (
        SELECT first, unnest(ranks) AS second, chunk, own
        FROM (SELECT unnest(ranks) AS first, ranks, chunk, own FROM numbered)
        WHERE first IN (SELECT first FROM starts)
    )
    SEMI JOIN starts USING (first, second)
    GROUP BY ALL
),

supersets (id, ranks, place, chunk, word) AS (
    SELECT
        starts.id,
        starts.ranks,
        3,
        couples.chunk,
        couples.word & ~(CASE WHEN couples.chunk = starts.chunk THEN starts.own ELSE 0 END) AS others
    FROM starts
    JOIN couples USING (first, second)
    WHERE others <> 0

    UNION ALL

    SELECT supersets.id, supersets.ranks, supersets.place + 1, supersets.chunk, supersets.word & singles.word
    FROM supersets
    JOIN singles ON singles.rank = supersets.ranks[supersets.place] AND singles.chunk = supersets.chunk
    WHERE (supersets.word & singles.word) <> 0
)

SELECT items, count
FROM {{ sets }}
WHERE rowid NOT IN (SELECT id FROM supersets WHERE place > len(ranks))
