{# A database that is only pulled from counts nothing, so it needs few of the macros that
   duckdb/dialect.sql explains. #}

{# No function for this is common to all. It serves the ids of runs, so only letters, digits and
   their punctuation are spelt out, and any other byte matches no id. #}
{% macro unhex(digits) %}
'{% for pair in digits | batch(2) %}
{% set character = "%c" % (pair | join | int(base=16)) %}
{{ character if character.isascii() and (character.isalnum() or character in "-_.:+ ") else "?" }}
{%- endfor %}'
{%- endmacro %}
