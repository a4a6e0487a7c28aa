{# What each item is to be called. Items that share a name keep their ids beside it.
   In: items (code, item, lines), names (id, name), excluded (word), equal (word, code: the items
   that those ids and words equal).
   Out: code, item_id, id (as text), lines, name, choices (how many names it has), shared, label,
   excluded, and matched: the words that exclude it. #}
{% from "lookup/word.sql" import word %}
WITH found AS (
    SELECT code, min(names.name) AS name, count(DISTINCT names.name) AS choices, list(equal.word) AS spellings
    FROM {{ equal }} AS equal
    LEFT JOIN {{ names }} AS names ON {{ word("names.id") }} = equal.word AND names.name <> ''
    GROUP BY code
),

named AS (
    SELECT code, item AS item_id, {{ word("item") }} AS id, lines, name, choices, spellings
    FROM {{ items }}
    LEFT JOIN found USING (code)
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
    list_intersect(list_concat(spellings, [name, label]), coalesce(words, [])) AS matched,
    len(matched) > 0 AS excluded
FROM labelled, (SELECT list(word) AS words FROM {{ excluded }})
