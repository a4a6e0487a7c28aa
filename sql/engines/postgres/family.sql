{# The tables whose rows change with those of a table, which is bound by its SQL name: itself, its partitions or
   heirs, and those of which it is one.
   In: nothing. Out: database, schema_name, name. #}
WITH RECURSIVE family (id, direction) AS (
    SELECT CAST(CAST(%s AS REGCLASS) AS OID), 0
    UNION
    SELECT
        CASE WHEN inhparent = id THEN inhrelid ELSE inhparent END,
        CASE WHEN inhparent = id THEN 1 ELSE -1 END
    FROM family
    INNER JOIN pg_inherits ON (inhparent = id AND direction >= 0) OR (inhrelid = id AND direction <= 0)
)

SELECT
    CAST(current_database() AS TEXT) AS database,
    CAST(n.nspname AS TEXT) AS schema_name,
    CAST(c.relname AS TEXT) AS name
FROM family
INNER JOIN pg_class AS c ON c.oid = family.id
INNER JOIN pg_namespace AS n ON n.oid = c.relnamespace
