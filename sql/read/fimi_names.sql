{# SPMF's @ITEM=id=name lines. In: lines (line, role). Out: id, name. #}
SELECT
    trim(split_part(line, '=', 2)) AS id,
    nullif(trim(regexp_extract(line, '^@ITEM=[^=]*=(.*)', 1)), '') AS name
FROM {{ lines }}
WHERE role = 'name'
