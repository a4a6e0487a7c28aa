{# Numbers the items of the rules after the groups, rarest in the baskets first. Words that mean
   the same item of the baskets get one number, unless they may be `categories`.
   In: words, matches, labels (code, lines), after, categories. Out: id, item, item_id, word, is_id, lines. #}
WITH tallied AS (
    SELECT word, is_id, sum(lines) AS lines, {{ "NULL" if categories else "min(code)" }} AS code
    FROM {{ matches }}
    JOIN {{ labels }} USING (code)
    GROUP BY word, is_id
)

SELECT
    CAST({{ after }} + dense_rank() OVER (
        ORDER BY coalesce(lines, 0), code, CASE WHEN code IS NULL THEN (word, is_id) END
    ) AS INTEGER) AS id,
    item, item_id, word, is_id,
    coalesce(lines, 0) AS lines
FROM {{ words }}
LEFT JOIN tallied USING (word, is_id)
