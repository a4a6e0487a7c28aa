{# Pairs words with the equal values of a text column. Runs on every engine.
   In: words (word), values (code, column), type (the column's, of any length). Out: word, code. #}
SELECT words.word, known.code
FROM {{ words }} AS words
JOIN {{ values }} AS known ON CAST(known.{{ column }} AS {{ type }}) = CAST(words.word AS {{ type }})
