{# DuckDB's parser. Each query takes its text as a parameter. #}

{# The parse tree of a statement. In: nothing. Out: tree (JSON). #}
{% macro parse() %}SELECT json_serialize_sql(CAST(? AS VARCHAR)) AS tree{% endmacro %}

{# The statement of a parse tree. In: nothing. Out: statement. #}
{% macro unparse() %}SELECT json_deserialize_sql(CAST(? AS JSON)) AS statement{% endmacro %}
