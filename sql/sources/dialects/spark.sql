{# How Spark spells what reading a source needs. The macros are described in duckdb.sql. #}

{% macro text(value) %}CAST({{ value }} AS STRING){% endmacro %}
{% macro plain(value) %}CAST({{ value }} AS STRING COLLATE UTF8_BINARY){% endmacro %}
{% macro collated(value, like, type) %}CAST({{ value }} AS {{ type }}){% endmacro %}
{% macro double(value) %}CAST({{ value }} AS DOUBLE){% endmacro %}
{% macro hex(value) %}lower(hex({{ value }})){% endmacro %}
{% macro unhex(digits) %}decode(unhex('{{ digits }}'), 'UTF-8'){% endmacro %}
{% macro matches(value, pattern) %}({{ value }} RLIKE '{{ pattern }}'){% endmacro %}
{% macro serial() %}monotonically_increasing_id(){% endmacro %}
{% macro pack(values) %}array_compact(array({{ values | join(",\n    ") }})){% endmacro %}
{% macro row_array(values) %}array({{ values | join(",\n    ") }}){% endmacro %}
{% macro numbered_cells(array) %}posexplode({{ array }}) AS (position, cell){% endmacro %}
{# Its split takes a pattern, in which \Q makes the rest literal. #}
{% macro split(value, separator) %}split({{ value }}, concat(chr(92), 'Q', {{ separator }})){% endmacro %}
{% macro each(array) %}explode_outer({{ array }}){% endmacro %}
