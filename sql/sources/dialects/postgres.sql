{# How PostgreSQL spells what reading a source needs. The macros are described in duckdb.sql. #}

{% macro text(value) %}CAST({{ value }} AS TEXT){% endmacro %}
{% macro plain(value) %}({{ text(value) }} COLLATE "default"){% endmacro %}
{% macro collated(value, like, type) %}CASE WHEN {{ like }} IS NULL THEN {{ like }} ELSE CAST({{ value }} AS {{ type }}) END{% endmacro %}
{% macro double(value) %}CAST({{ value }} AS DOUBLE PRECISION){% endmacro %}
{% macro hex(value) %}encode(convert_to({{ value }}, 'UTF8'), 'hex'){% endmacro %}
{% macro unhex(digits) %}convert_from(decode('{{ digits }}', 'hex'), 'UTF8'){% endmacro %}
{% macro matches(value, pattern) %}({{ value }} COLLATE "C" ~ '{{ pattern }}'){% endmacro %}
{% macro serial() %}row_number() OVER (){% endmacro %}
{% macro pack(values) %}array_remove(ARRAY[{{ values | join(",\n    ") }}], NULL){% endmacro %}
{% macro row_array(values) %}ARRAY[{{ values | join(",\n    ") }}]{% endmacro %}
{% macro numbered_cells(array) %}generate_subscripts({{ array }}, 1) - 1 AS position, unnest({{ array }}) AS cell{% endmacro %}
{% macro split(value, separator) %}string_to_array({{ value }}, {{ separator }}){% endmacro %}
{% macro each(array) %}unnest(CASE WHEN cardinality({{ array }}) > 0 THEN {{ array }} ELSE '{NULL}' END){% endmacro %}
