{# A cell that is not a list written out, as in ['tea', 'jam']. In: table (item). Out: misfit. #}
SELECT first(item) AS misfit
FROM {{ table }}
WHERE item IS NOT NULL AND TRY_CAST(item AS VARCHAR[]) IS NULL
