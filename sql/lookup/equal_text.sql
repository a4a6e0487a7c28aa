{# Pairs words with the equal values of a text column. Runs on every engine.
   In: words (word), values (code, column), type (the column's). Out: word, code. #}
SELECT words.word, known.code
FROM {{ words }} AS words
JOIN {{ values }} AS known ON known.{{ column }} = CAST(words.word AS {{ type }})
