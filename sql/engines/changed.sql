{# A value that a table's column would not give back as it was.
   In: rows, column, own (its SQL type), stored (the table's), cast (CAST, or TRY_CAST where there is one).
   Out: one row, or none if every value is safe. Portable. #}
SELECT 1 AS changed
FROM {{ rows }} AS given
WHERE {{ cast }}({{ cast }}({{ column }} AS {{ stored }}) AS {{ own }}) IS DISTINCT FROM CAST({{ column }} AS {{ own }})
LIMIT 1
