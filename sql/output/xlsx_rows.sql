{# The rows of an xlsx sheet. Text is an inline string, which is never a formula; so is a number that a
   spreadsheet would round or cannot hold.
   In: rows, columns, style (1 for the heading, otherwise 0). Out: line. #}
{% import 'output/cells.sql' as cells %}
{# The format reads _x0041_ as "A", unless its first underscore is itself so escaped. Two such codes
   may share an underscore, and one pass finds only every other. #}
{% macro escaped(text) %}
{% set code = "'_(x[0-9A-Fa-f]{4}_)', '_' || chr(1) || '\\1', 'g'" %}
replace(regexp_replace(regexp_replace({{ text }}, {{ code }}), {{ code }}), chr(1), 'x005F_')
{%- endmacro %}
WITH spelled AS (
    SELECT
    {% for column in columns %}
        {{ cells.cell(column) }} AS {{ column }},
        {% if column.kind == 'float' %}
        isfinite({{ column }})
        {% elif column.is_number %}
        abs(CAST({{ column }} AS DOUBLE)) < 1e15
        {% else %}
        false
        {% endif %}
            AS {{ column }}_fits,
    {% endfor %}
    FROM {{ rows }}
)
SELECT concat(
    '<row>',
{% for column in columns %}
    CASE WHEN {{ column }} IS NULL THEN '<c/>'
        WHEN {{ column }}_fits THEN '<c><v>' || {{ column }} || '</v></c>'
        ELSE '<c t="inlineStr" s="{{ style }}"><is><t xml:space="preserve">'
            || {{ escaped(cells.xml(column)) }} || '</t></is></c>' END,
{% endfor %}
    '</row>'
) AS line
FROM spelled
