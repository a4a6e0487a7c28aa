{# The lines of a plain table, from cells that are text already.
   In: rows, columns, widths, numeric (a flag per column).  Out: line. #}
SELECT rtrim(concat_ws('  '
{% for column in columns %}
    , {{ 'lpad' if numeric[loop.index0] else 'rpad' }}({{ column }}, {{ widths[loop.index0] }}, ' ')
{% endfor %}
), ' ') || chr(10) AS line
FROM {{ rows }}
