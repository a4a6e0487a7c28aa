{# The lines of a FIMI or SPMF file, told apart. In: table (content). Out: line, role. #}
SELECT
    line,
    CASE
        WHEN line = '' THEN 'empty'
        WHEN starts_with(line, '@ITEM=') THEN 'name'
        WHEN starts_with(line, '@') THEN 'metadata'
        WHEN starts_with(line, '#') OR starts_with(line, '%') THEN 'comment'
        ELSE 'basket'
    END AS role
FROM (SELECT ltrim(replace(replace(content, chr(9), ' '), chr(160), ' ')) AS line FROM {{ table }})
