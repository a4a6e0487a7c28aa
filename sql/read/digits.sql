{# Whether a column of whole numbers has any of over 38 digits. In: table, column. Out: over. #}
SELECT length(CAST(max({{ column }}) AS VARCHAR)) > 38 AS "over" FROM {{ table }}
