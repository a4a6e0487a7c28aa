{# A transaction numbers its own rows from far above 0. table -> (first, last) #}
SELECT min(rowid) AS first, max(rowid) AS last FROM {{ table }}
