{# Scratch tables whose run no longer holds its advisory lock, and which the role may drop.
   In: mark, lock_class. Out: schema_name, table_name. #}
SELECT
    CAST(n.nspname AS TEXT) AS schema_name,
    CAST(c.relname AS TEXT) AS table_name
FROM pg_class AS c
INNER JOIN pg_namespace AS n ON n.oid = c.relnamespace
WHERE
    c.relkind = 'r'
    AND (pg_has_role(c.relowner, 'USAGE') OR pg_has_role(n.nspowner, 'USAGE'))
    AND c.relname ~ '^sqlmine_[0-9a-f]{8}_'
    AND obj_description(c.oid, 'pg_class') ~ '^{{ mark }} [0-9]+$'
    AND obj_description(c.oid, 'pg_class') NOT IN (
        SELECT '{{ mark }} ' || objid FROM pg_locks
        WHERE locktype = 'advisory' AND classid = {{ lock_class }}
    )
ORDER BY 1, 2
