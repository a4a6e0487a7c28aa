{# The rows last written to a table. #}
SELECT * FROM {{ table }} ORDER BY rowid OFFSET greatest(0, (SELECT count(*) FROM {{ table }}) - {{ rows }})
