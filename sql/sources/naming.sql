{# What each item is to be called. Items that share a name keep their ids beside it.
   In: items (id, lines), names (id, name), excluded (word).
   Out: id, lines, name, choices (how many names it has), shared, excluded, label, and matched:
   the words that exclude it. #}
WITH named AS (
    SELECT items.id, items.lines, min(names.name) AS name, count(DISTINCT names.name) AS choices
    FROM {{ items }} AS items
    LEFT JOIN {{ names }} AS names ON names.id = items.id AND names.name <> ''
    GROUP BY items.id, items.lines
),

labelled AS (
    SELECT
        *,
        name IS NOT NULL AND count(*) OVER (PARTITION BY coalesce(name, id)) > 1 AS shared,
        CASE WHEN shared THEN name || ' (' || id || ')' ELSE coalesce(name, id) END AS label
    FROM named
)

SELECT
    labelled.*,
    list_intersect([id, name, label], coalesce(words, [])) AS matched,
    len(matched) > 0 AS excluded
FROM labelled, (SELECT list(word) AS words FROM {{ excluded }})
