{# The baskets of a FIMI or SPMF file. In: lines (line, role), keep_empty, whole_numbers.
   Out: items. #}
SELECT
    CAST(
        list_filter(string_split(line, ' '), lambda item: item <> '')
        AS {{ "BIGINT" if whole_numbers else "VARCHAR" }}[]
    ) AS items
FROM {{ lines }}
WHERE role = 'basket'{{ " OR role = 'empty'" if keep_empty }}
