{# The statement of a parse tree. In: the tree (JSON), as a parameter. Out: statement. #}
SELECT json_deserialize_sql(CAST(? AS JSON)) AS statement
