{# What each item is to be called: by its commonest name, and with its id where items share a name.
   In: items (code, item, lines), names (id, name, uses), excluded (word), excluded_ids (those of its words that
   are no names), equal (word, code: the items that those ids and words equal).
   Out: code, item_id, id (as text), lines, name, choices (how many names it has), shared, label, excluded,
   matched (the words that exclude it). #}
WITH spelt AS (
    SELECT code, names.name, sum(uses) AS uses, list(equal.word) AS words
    FROM {{ equal }} AS equal
    LEFT JOIN {{ names }} AS names ON {{ db.plain("names.id") }} = equal.word AND names.name <> ''
    GROUP BY ALL
),

found AS (
    SELECT code, first(name ORDER BY uses DESC, name) AS name, count(name) AS choices, flatten(list(words)) AS spellings
    FROM spelt
    GROUP BY code
),

named AS (
    SELECT code, item AS item_id, {{ db.plain("item") }} AS id, lines, name, choices, spellings
    FROM {{ items }}
    LEFT JOIN found USING (code)
),

labelled AS (
    SELECT
        *,
        name IS NOT NULL AND count(*) OVER (PARTITION BY coalesce(name, id)) > 1 AS shared,
        CASE WHEN shared THEN name || ' (' || id || ')' ELSE coalesce(name, id) END AS label
    FROM named
),

{# A text that is one item's name and another's id means the name. #}
unwanted AS (
    SELECT
        coalesce(list(word) FILTER (is_name), []) AS as_names,
        coalesce(list(word) FILTER (NOT is_name), []) AS as_ids
    FROM (
        SELECT
            word,
            word NOT IN (SELECT word FROM {{ excluded_ids }})
            AND word IN (SELECT unnest([name, label]) FROM labelled WHERE name IS NOT NULL) AS is_name
        FROM {{ excluded }}
    )
)

SELECT
    labelled.*,
    list_concat(list_intersect(spellings, as_ids), list_intersect([name, label], as_names)) AS matched,
    len(matched) > 0 AS excluded
FROM labelled, unwanted
