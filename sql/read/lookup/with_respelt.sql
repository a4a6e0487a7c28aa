{# Adds the words that found an item in another spelling.
   In: equal (word, code), respelt (word, spelt), found (word, code: for those spellings). Out: word, code. #}
SELECT word, code FROM {{ equal }}
UNION
SELECT respelt.word, found.code
FROM {{ respelt }} AS respelt
JOIN {{ found }} AS found ON found.word = respelt.spelt
