{# Rules in a DuckDB table, in the order in which they were written. table -> its columns #}
SELECT * FROM {{ table }} ORDER BY rowid
