{# Every schema with its tables and views, and those of them that need no schema in a name.
   In: nothing. Out: name, tables, visible, is_default. #}
SELECT
    CAST(n.nspname AS TEXT) AS name,
    array_agg(CAST(c.relname AS TEXT)) FILTER (WHERE c.oid IS NOT NULL) AS tables,
    array_agg(CAST(c.relname AS TEXT)) FILTER (WHERE pg_table_is_visible(c.oid)) AS visible,
    n.nspname = current_schema() AS is_default
FROM pg_namespace AS n
LEFT JOIN pg_class AS c
    ON
        c.relnamespace = n.oid
        AND c.relkind IN ('r', 'p', 'v', 'm', 'f')
        AND c.relname !~ '^sqlmine_[0-9a-f]{8}_'
WHERE n.oid = pg_my_temp_schema() OR n.nspname !~ '^(pg_|information_schema$)'
GROUP BY n.nspname
