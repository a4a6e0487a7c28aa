{# A transaction numbers its own rows from far above 0. table -> (first, last, threads) #}
SELECT min(rowid) AS first, max(rowid) AS last, current_setting('threads') AS threads FROM {{ table }}
