{# The rows of an xlsx sheet. Text is an inline string, which is never a formula; so is a number
   that a spreadsheet would round or cannot hold. `style` is 1 for the heading, otherwise 0.
   In: rows, columns, style.  Out: line. #}
{% import 'output/cells.sql' as cells %}
WITH spelled AS (
    SELECT
    {% for column in columns %}
        {{ cells.cell(column, column.type) }} AS {{ column }},
        {% if column.type.kind == 'float' %}
        isfinite({{ column }})
        {% elif column.type.is_number %}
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
        {# The format reads _x0041_ as "A", unless its first underscore is itself so escaped. #}
        ELSE '<c t="inlineStr" s="{{ style }}"><is><t xml:space="preserve">'
            || replace({{ cells.xml(column) }}, '_x', '_x005F_x') || '</t></is></c>' END,
{% endfor %}
    '</row>'
) AS line
FROM spelled
