{# The views that read a table, given by its SQL name, or such a view.
   Gives (schema_name, view_name). #}
WITH RECURSIVE readers (id) AS (
    SELECT CAST(CAST(%s AS REGCLASS) AS OID)
    UNION
    SELECT r.ev_class
    FROM readers
    INNER JOIN pg_depend AS d ON d.refobjid = readers.id
    INNER JOIN pg_rewrite AS r ON r.oid = d.objid AND d.classid = CAST('pg_rewrite' AS REGCLASS)
)

SELECT
    CAST(n.nspname AS TEXT) AS schema_name,
    CAST(c.relname AS TEXT) AS view_name
FROM readers
INNER JOIN pg_class AS c ON c.oid = readers.id AND c.relkind IN ('v', 'm')
INNER JOIN pg_namespace AS n ON n.oid = c.relnamespace
