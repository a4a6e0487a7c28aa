{# A local value as text, with no collation. #}
{% from "sources/dialects/duckdb.sql" import plain %}
{% macro word(value) %}{{ plain(value) }}{% endmacro %}
