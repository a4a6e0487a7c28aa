{# A result as a plain table. #}
{% import 'output/cells.sql' as cells %}

{# Each value as text for the eye. In: rows, columns. Out: the same columns. #}
{% macro shown(rows, columns) %}
SELECT
{% for column in columns %}
    coalesce({{ cells.shown(column) }}, '') AS {{ column }},
{% endfor %}
FROM {{ rows }}
{% endmacro %}

{# The lines, from cells that are text already.
   In: rows, columns, widths, numeric (a flag for each column). Out: line. #}
{% macro aligned(rows, columns, widths, numeric) %}
SELECT rtrim(concat_ws('  '
{% for column in columns %}
    , {{ 'lpad' if numeric[loop.index0] else 'rpad' }}({{ column }}, {{ widths[loop.index0] }}, ' ')
{% endfor %}
), ' ') || chr(10) AS line
FROM {{ rows }}
{% endmacro %}
