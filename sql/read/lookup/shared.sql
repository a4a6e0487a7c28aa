{# One of these words that names several items, if any does. In: words (word), called (word, label).
   Out: word, labels. #}
SELECT word, list(label ORDER BY label) AS labels
FROM {{ called }}
SEMI JOIN {{ words }} USING (word)
GROUP BY word
HAVING count(*) > 1
ORDER BY word
LIMIT 1
