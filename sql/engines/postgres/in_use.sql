{# The users' tables that this transaction has used, and how often it has scanned each or its partitions. A
   materialised view or a foreign table also stands for what lies behind it, which no lock shows. A row with no
   name is a function there that may read tables unseen. One in C that gives a single value is taken to read none.
   In: nothing. Out: database, schema_name, name, file, scans (NULL if the server does not count them). #}
WITH RECURSIVE used (class, id, scans) AS (
    SELECT
        c.tableoid,
        c.oid,
        CASE WHEN CAST(current_setting('track_counts') AS BOOLEAN) AND c.relkind <> 'f' THEN
            (
                SELECT sum(pg_stat_get_xact_numscans(part.id) + (
                    SELECT coalesce(sum(pg_stat_get_xact_numscans(indexrelid)), 0) FROM pg_index WHERE indrelid = part.id
                ))
                FROM (SELECT c.oid UNION SELECT CAST(relid AS OID) FROM pg_partition_tree(c.oid)) AS part (id)
            )
        END
    FROM pg_class AS c
    WHERE
        c.oid = ANY(ARRAY(SELECT relation FROM pg_locks WHERE pid = pg_backend_pid()))
        AND c.relkind IN ('r', 'p', 'm', 'f')
    UNION
    SELECT behind.class, behind.id, used.scans
    FROM used
    CROSS JOIN LATERAL (
        SELECT tableoid, oid FROM pg_rewrite WHERE ev_class = used.id AND ev_type = '1'
        UNION ALL
        SELECT refclassid, refobjid
        FROM pg_depend
        WHERE
            classid = used.class AND objid = used.id AND classid <> CAST('pg_class' AS REGCLASS)
            AND refclassid = ANY(CAST('{pg_class, pg_proc, pg_operator}' AS REGCLASS[]))
        UNION ALL
        SELECT c.tableoid, c.oid
        FROM remote
        INNER JOIN pg_namespace AS n ON n.nspname = remote.schema_name
        INNER JOIN pg_class AS c ON c.relnamespace = n.oid AND c.relname = remote.name
        WHERE remote.id = used.id AND remote.database = current_database()
    ) AS behind (class, id)
),

{# A host has many names, so a foreign server's database is known by its own name alone. #}
remote (id, database, schema_name, name, file) AS (
    SELECT
        c.oid,
        coalesce(max(option_value) FILTER (WHERE option_name = 'dbname'), current_database()),
        coalesce(max(option_value) FILTER (WHERE option_name = 'schema_name'), n.nspname),
        coalesce(max(option_value) FILTER (WHERE option_name = 'table_name'), c.relname),
        max(option_value) FILTER (WHERE option_name = 'filename')
    FROM pg_foreign_table AS t
    INNER JOIN pg_foreign_server AS s ON s.oid = t.ftserver
    INNER JOIN pg_class AS c ON c.oid = t.ftrelid
    INNER JOIN pg_namespace AS n ON n.oid = c.relnamespace
    CROSS JOIN pg_options_to_table(s.srvoptions || t.ftoptions)
    GROUP BY c.oid, n.nspname, c.relname
)

SELECT
    CAST(coalesce(remote.database, current_database()) AS TEXT) AS database,
    CAST(coalesce(remote.schema_name, n.nspname) AS TEXT) AS schema_name,
    CAST(coalesce(remote.name, c.relname) AS TEXT) AS name,
    remote.file,
    used.scans
FROM used
INNER JOIN pg_class AS c ON c.tableoid = used.class AND c.oid = used.id
INNER JOIN pg_namespace AS n ON n.oid = c.relnamespace
LEFT JOIN remote ON remote.id = used.id
WHERE n.nspname <> 'pg_catalog'
UNION ALL
SELECT NULL, NULL, NULL, NULL, used.scans
FROM used
INNER JOIN pg_proc AS p ON p.tableoid = used.class AND p.oid = used.id
WHERE p.provolatile <> 'i' AND p.prosqlbody IS NULL AND (p.probin IS NULL OR p.proretset)
