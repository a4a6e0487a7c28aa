{# A value that a table's column would not give back as it was. Runs on every engine.
   In: rows, column, own and stored (SQL types), cast (CAST, or TRY_CAST where the engine has it).
   Out: one row, or none if every value is safe. #}
SELECT 1 AS changed
FROM {{ rows }} AS given
WHERE {{ cast }}({{ cast }}({{ column }} AS {{ stored }}) AS {{ own }}) IS DISTINCT FROM CAST({{ column }} AS {{ own }})
LIMIT 1
