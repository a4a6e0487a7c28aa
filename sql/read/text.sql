{# Ways to read the cells of a text file, which only DuckDB does. #}

{# Text without the spaces and tabs around it, and NULL if nothing is left. Trimming is slow and
   seldom needed, so the ends are tested first. #}
{% macro tidy(cell) %}
CASE WHEN {{ cell }} < '!' OR suffix({{ cell }}, ' ') OR suffix({{ cell }}, chr(9)) OR contains({{ cell }}, chr(160))
    THEN nullif(trim({{ cell }}, ' ' || chr(9) || chr(160)), '') ELSE {{ cell }} END
{%- endmacro %}
