{# A query's rows in their order, less some columns. In: select, columns. #}
SELECT * EXCLUDE ({{ columns | join(", ") }}) FROM (
{{ select }}
)
