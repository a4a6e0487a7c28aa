{# Numbers the items that can be frequent, rarest first. catalogue -> (code, item, lines) #}
SELECT CAST(row_number() OVER (ORDER BY lines, item) - 1 AS INTEGER) AS code, item, lines
FROM {{ catalogue }}
WHERE lines >= {{ min_count }}
