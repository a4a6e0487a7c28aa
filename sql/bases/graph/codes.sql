{# Numbers the items from 1, commonest first, which lets closed sets share long prefixes.
   In: sets (items, count). Out: id, code, for each id up to the highest in use. #}
WITH used AS (
    SELECT id, max(count) AS count FROM (SELECT unnest(items) AS id, count FROM {{ sets }}) GROUP BY id
)

SELECT id::INTEGER AS id, (row_number() OVER (ORDER BY count DESC NULLS LAST, id))::INTEGER AS code
FROM (SELECT unnest(range(1, (SELECT max(id) FROM used) + 1)) AS id)
LEFT JOIN used USING (id)
