{# What the role may do in a schema and to a table in it. Both are bound, and either may be NULL.
   In: nothing. Out: one row, with the fields of `Rights`. #}
SELECT
    quote_ident(current_user) AS role,
    quote_ident(current_database()) AS database,
    pg_is_in_recovery() AS is_replica,
    CAST(current_setting('transaction_read_only') AS BOOLEAN) AS is_read_only,
    current_setting('search_path') AS search_path,
    least(
        CAST(current_setting('max_parallel_workers_per_gather') AS INTEGER),
        CAST(current_setting('max_parallel_workers') AS INTEGER),
        CAST(current_setting('max_worker_processes') AS INTEGER)
    ) AS workers,
    (
        SELECT CAST(name AS TEXT)
        FROM unnest(current_schemas(false)) WITH ORDINALITY AS path (name, place)
        WHERE name !~ '^(pg_|information_schema$)' AND has_schema_privilege(name, 'CREATE')
        ORDER BY place
        LIMIT 1
    ) AS writable_schema,
    has_database_privilege(current_database(), 'TEMP') AS may_use_temp,
    has_schema_privilege(n.oid, 'USAGE') AND has_schema_privilege(n.oid, 'CREATE') AS may_create,
    has_table_privilege(c.oid, 'INSERT') AS may_insert,
    pg_has_role(c.relowner, 'USAGE') AS is_owner,
    c.relkind IN ('r', 'p') AS is_table,
    c.relkind = 'r' AND EXISTS (SELECT 1 FROM pg_inherits WHERE inhparent = c.oid) AS has_heirs,
    row_security_active(c.oid) AS has_row_security
FROM (VALUES (CAST(%s AS TEXT), CAST(%s AS TEXT))) AS asked (schema_name, table_name)
LEFT JOIN pg_namespace AS n ON n.nspname = asked.schema_name
LEFT JOIN pg_class AS c ON c.relnamespace = n.oid AND c.relname = asked.table_name
