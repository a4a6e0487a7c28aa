{# An expression: the same one of all the spellings that a column holds equal. In: column, dialect. #}
{% import "sources/dialects/" ~ dialect ~ ".sql" as spelling %}
first_value({{ column }}) OVER (PARTITION BY {{ column }} ORDER BY md5({{ spelling.plain(column) }}))
