{# Macros that spell a value as text. `value` is a `Column` from output/text.py. #}

{# Characters that could drive a terminal, reorder a line or break XML, as a regex class's body. #}
{% set CONTROLS = '\\x00-\\x1f\\x7f-\\x9f\\x{2028}-\\x{202e}\\x{2066}-\\x{2069}\\x{fffe}\\x{ffff}' %}

{# JSON text, with the control characters that JSON would let through escaped as well. #}
{% macro inert(json) %}
CASE WHEN regexp_matches({{ json }}, '[{{ CONTROLS }}]')
    THEN array_to_string(list_transform(string_split({{ json }}, ''), lambda letter:
        CASE WHEN regexp_matches(letter, '[{{ CONTROLS }}]')
            THEN printf('\u%04x', unicode(letter)) ELSE letter END), '')
    ELSE {{ json }} END
{%- endmacro %}

{% macro as_json(value) %}{{ inert('CAST(to_json(' ~ value ~ ') AS VARCHAR)') }}{% endmacro %}

{# A number with all its digits. DuckDB drops the zero of some decimals, as in ".5". #}
{% macro number(value) %}
{% if value.kind == 'decimal' %}
regexp_replace(CAST({{ value }} AS VARCHAR), '^(-?)\.', '\10.')
{%- else %}
CAST({{ value }} AS VARCHAR)
{%- endif %}
{% endmacro %}

{# Strict JSON, which has no infinity: that becomes a string. NULL stays NULL. #}
{% macro json(value) %}
{% if value.kind == 'list' and value.element.kind in ('float', 'decimal') %}
'[' || array_to_string(list_transform({{ value }}, lambda element:
    coalesce({{ json(value.element) }}, 'null')), ',') || ']'
{%- elif value.kind == 'float' %}
CASE WHEN isfinite({{ value }}) THEN {{ number(value) }} WHEN isnan({{ value }}) THEN NULL
    WHEN {{ value }} > 0 THEN '"Infinity"' WHEN {{ value }} < 0 THEN '"-Infinity"' END
{%- elif value.is_number %}
{{ number(value) }}
{%- else %}
{{ as_json(value) }}
{%- endif %}
{% endmacro %}

{# Text as it is or, where it matches `risky`, as a JSON string. #}
{% macro guarded(value, risky) %}
{% set text = 'CAST(' ~ value ~ ' AS VARCHAR)' %}
CASE WHEN regexp_matches({{ text }}, '^$|[{{ CONTROLS }}]|{{ risky }}')
    THEN {{ as_json(text) }} ELSE {{ text }} END
{%- endmacro %}

{# A spreadsheet's cell: a list as JSON, and nothing that starts like a formula. #}
{% macro cell(value) %}
{% if value.kind == 'list' %}
{{ json(value) }}
{%- elif value.is_number %}
{{ number(value) }}
{%- else %}
{{ guarded(value, '^\\s*[-=+@"[]') }}
{%- endif %}
{% endmacro %}

{# For the eye: {bread, jam}, with quotes only where an item could be misread, and few digits. #}
{% macro shown(value) %}
{% if value.kind == 'list' %}
'{' || array_to_string(list_transform({{ value }}, lambda element:
    {{ guarded('element', '[,{}"]|^\\s|\\s$') }}), ', ') || '}'
{%- elif value.kind == 'float' %}
CASE WHEN abs({{ value }}) >= 1000 THEN printf('%.2f', {{ value }})
    WHEN abs({{ value }}) >= 0.001 OR {{ value }} = 0 THEN printf('%.4f', {{ value }})
    ELSE printf('%.2e', {{ value }}) END
{%- elif value.is_number %}
{{ number(value) }}
{%- else %}
{{ guarded(value, '^"') }}
{%- endif %}
{% endmacro %}

{# Text for an XML element or attribute. #}
{% macro xml(text) %}
replace(replace(replace(replace({{ text }}, '&', '&amp;'), '<', '&lt;'), '>', '&gt;'), '"', '&quot;')
{%- endmacro %}
