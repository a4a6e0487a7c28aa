{# Pairs words with the equal values of a column that is not text. A word that the cast would
   round, such as 1.5 for an integer or a time of day for a date, equals nothing.
   In: words (word), values (code, column), type, rounds (whether it is an exact number). Out: word, code. #}
{% set value = "known." ~ column %}
SELECT words.word, known.code
FROM {{ words }} AS words
JOIN {{ values }} AS known ON TRY_CAST({{ value }} AS {{ type }}) = TRY_CAST(words.word AS {{ type }})
{% if rounds %}
WHERE TRY_CAST(words.word AS DOUBLE) = CAST(CAST({{ value }} AS VARCHAR) AS DOUBLE)
{% elif type == "DATE" %}
WHERE TRY_CAST(words.word AS TIMESTAMP) = {{ value }}
{% endif %}
UNION
SELECT words.word, known.code
FROM {{ words }} AS words
JOIN {{ values }} AS known ON CAST({{ value }} AS VARCHAR) = words.word
