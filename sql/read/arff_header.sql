{# The declarations of an ARFF file. In: table (content). Out: line. #}
SELECT ltrim(content, ' ' || chr(9)) AS line
FROM {{ table }}
WHERE regexp_matches(content, '(?i)^\s*@(relation|attribute|data|end)\b')
ORDER BY rowid
