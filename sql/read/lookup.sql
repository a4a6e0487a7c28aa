{# Finds the items that a caller's words mean, by the equality of their own column. #}
{% from "read/one_spelling.sql" import one_spelling %}

{# The values of a column as words. In: table, column. Out: word. #}
{% macro words(table, column) %}
SELECT DISTINCT {{ db.plain("given." ~ column) }} AS word FROM {{ table }} AS given WHERE given.{{ column }} IS NOT NULL
{% endmacro %}

{# Pairs words with the equal values of a text column.
   In: words (word), values (code, column), column, type (the column's, of any length).
   Out: word, code. Portable. #}
{% macro equal_text(words, values, column, type) %}
SELECT words.word, known.code
FROM {{ words }} AS words
JOIN {{ values }} AS known ON CAST(known.{{ column }} AS {{ type }}) = CAST(words.word AS {{ type }})
{% endmacro %}

{# The same for any other type. A word that the cast would round, such as 1.5 for an integer or a time of day for
   a date, equals nothing.
   In: words, values, column, type, rounds (whether it is an exact number). Out: word, code. #}
{% macro equal_values(words, values, column, type, rounds) %}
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
{% endmacro %}

{# The words that equal nothing. In: words, equal (word). Out: word. #}
{% macro unmatched(words, equal) %}SELECT word FROM {{ words }} ANTI JOIN {{ equal }} USING (word){% endmacro %}

{# The values of an attribute, each with the spelling that its item has.
   In: table, column. Out: code, item (in the column's type), spelt. Portable. #}
{% macro cells(table, column) %}
SELECT CAST(row_number() OVER (ORDER BY item) AS INTEGER) AS code, item, min({{ db.plain("item") }}) AS spelt
FROM (SELECT {{ one_spelling(column) }} AS item FROM {{ table }} WHERE {{ column }} IS NOT NULL) AS cells
GROUP BY item
{% endmacro %}

{# Words about one attribute, each with the source's own spelling.
   In: equal (word, code), values (code, spelt), prefix (one row: `column=`). Out: word, spelt. #}
{% macro respelt(equal, values, prefix) %}
SELECT prefix || word AS word, prefix || spelt AS spelt
FROM {{ equal }}
JOIN {{ values }} USING (code)
CROSS JOIN {{ prefix }}
{% endmacro %}

{# Adds the words that found an item in another spelling.
   In: equal (word, code), respelt (word, spelt), found (word, code: for those spellings). Out: word, code. #}
{% macro with_respelt(equal, respelt, found) %}
SELECT word, code FROM {{ equal }}
UNION
SELECT respelt.word, found.code
FROM {{ respelt }} AS respelt
JOIN {{ found }} AS found ON found.word = respelt.spelt
{% endmacro %}

{# One of these words that names several items, if any does.
   In: words (word), called (word, label). Out: word, labels. #}
{% macro shared(words, called) %}
SELECT word, list(label ORDER BY label) AS labels
FROM {{ called }}
SEMI JOIN {{ words }} USING (word)
GROUP BY word
HAVING count(*) > 1
ORDER BY word
LIMIT 1
{% endmacro %}
