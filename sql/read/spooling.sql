{# Reads what was spooled. #}

{# Files with the same columns. In: files. Out: their columns. #}
{% macro batches(files) %}
SELECT * FROM read_parquet({{ files }}, hive_partitioning = false, can_have_nan = true)
{% endmacro %}
