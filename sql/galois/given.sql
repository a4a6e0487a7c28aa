{# A caller's values, in the type of the column that they name. values (value) -> (value) #}
SELECT DISTINCT CAST(value AS {{ type }}) AS value FROM {{ values }}
