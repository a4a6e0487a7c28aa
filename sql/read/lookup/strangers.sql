{# The words that equal nothing. In: words (word), equal (word). Out: word. #}
SELECT word FROM {{ words }} ANTI JOIN {{ equal }} USING (word)
