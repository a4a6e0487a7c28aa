{# Items that their column holds equal may still be spelt in several ways. #}

{# The same one of all those spellings. In: column. Out: a value for each row. Portable. #}
{% macro one_spelling(column) %}
first_value({{ column }}) OVER (PARTITION BY {{ column }} ORDER BY md5({{ db.plain(column) }}))
{%- endmacro %}
