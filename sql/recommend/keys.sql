{# A basket's key as the columns that it was made of; `names` are quoted. A key of several parts
   is text: the lengths of all but the last part, then the parts, joined by colons. A group is the
   last part, led by "=", or empty if it is NULL. #}
{% macro key_columns(key, names, grouped) %}
{% if names | length == 1 %}
{{ key }} AS {{ names[0] }}
{%- else %}
{% set last = names | length - 1 %}
{% set start %}1{% for n in range(last) %} + length(split_part({{ key }}, ':', {{ n + 1 }})) + 1{% endfor %}{% endset %}
{% for name in names %}
{% set skipped %}{{ start }}{% for n in range(loop.index0) %} + split_part({{ key }}, ':', {{ n + 1 }})::INTEGER + 1{% endfor %}{% endset %}
{% if not loop.last %}
substr({{ key }}, {{ skipped }}, split_part({{ key }}, ':', {{ loop.index }})::INTEGER) AS {{ name }},
{% elif grouped %}
substr(nullif(substr({{ key }}, {{ skipped }}), ''), 2) AS {{ name }}
{%- else %}
substr({{ key }}, {{ skipped }}) AS {{ name }}
{%- endif %}
{% endfor %}
{% endif %}
{% endmacro %}
