{# The users' tables that this transaction has used, and how often it has scanned each
   or its partitions.
   Gives (database, schema_name, name, scans); scans is NULL if the server does not count them. #}
SELECT
    CAST(current_database() AS TEXT) AS database,
    CAST(n.nspname AS TEXT) AS schema_name,
    CAST(c.relname AS TEXT) AS name,
    CASE WHEN CAST(current_setting('track_counts') AS BOOLEAN) THEN
        (
            SELECT sum(pg_stat_get_xact_numscans(part.id) + (
                SELECT coalesce(sum(pg_stat_get_xact_numscans(indexrelid)), 0) FROM pg_index WHERE indrelid = part.id
            ))
            FROM (SELECT c.oid UNION SELECT CAST(relid AS OID) FROM pg_partition_tree(c.oid)) AS part (id)
        )
    END AS scans
FROM pg_class AS c
INNER JOIN pg_namespace AS n ON n.oid = c.relnamespace
WHERE
    c.oid = ANY(ARRAY(SELECT relation FROM pg_locks WHERE pid = pg_backend_pid()))
    AND c.relkind IN ('r', 'p')
    AND n.nspname <> 'pg_catalog'
