{# The parse tree of a statement. In: the statement, as a parameter. Out: tree (JSON). #}
SELECT json_serialize_sql(CAST(? AS VARCHAR)) AS tree
