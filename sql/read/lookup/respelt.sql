{# Words about one attribute, each with the source's own spelling.
   In: equal (word, code), values (code, spelt), prefix (one row: `column=`). Out: word, spelt. #}
SELECT prefix || word AS word, prefix || spelt AS spelt
FROM {{ equal }}
JOIN {{ values }} USING (code)
CROSS JOIN {{ prefix }}
