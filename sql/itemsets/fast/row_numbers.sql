{# Where a table's rows begin and end, and where its row groups do. A transaction numbers its own
   rows from far above 0, and shows no groups. table -> (first, stop, group_ends, threads) #}
WITH row_groups AS (
    SELECT sum(sum(count)) OVER (ORDER BY row_group_id)::BIGINT AS stop
    FROM pragma_storage_info('{{ table }}')
    WHERE column_path = '[0]'
    GROUP BY row_group_id
)

SELECT
    min(rowid) AS first,
    max(rowid) + 1 AS stop,
    (SELECT coalesce(list(stop), []) FROM row_groups) AS group_ends,
    current_setting('threads') AS threads
FROM {{ table }}
