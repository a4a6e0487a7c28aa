{# How Spark spells what reading a source needs. The macros are described in duckdb.sql. #}

{% macro text(value) %}CAST({{ value }} AS STRING){% endmacro %}
{% macro double(value) %}CAST({{ value }} AS DOUBLE){% endmacro %}
{% macro unhex(digits) %}decode(unhex('{{ digits }}'), 'UTF-8'){% endmacro %}
{% macro matches(value, pattern) %}({{ value }} RLIKE '{{ pattern }}'){% endmacro %}
{% macro serial() %}monotonically_increasing_id(){% endmacro %}
{% macro pack(values) %}array_compact(array({{ values | join(",\n    ") }})){% endmacro %}
{% macro pack_numbered(texts, condition) %}
array_compact(transform(
    array({{ texts | join(",\n    ") }}),
    (x, n) -> CASE WHEN {{ condition }} THEN lpad(CAST(n AS STRING), 5, '0') || x END
))
{%- endmacro %}
{# Its split takes a pattern, in which \Q makes the rest literal. #}
{% macro split(value, separator) %}split({{ value }}, concat(chr(92), 'Q', {{ separator }})){% endmacro %}
{% macro each(array) %}explode_outer({{ array }}){% endmacro %}
