{# Ways to read the cells of a text file, which only DuckDB does. #}

{# Text without the spaces and tabs around it, and NULL if nothing is left. Trimming is slow and
   seldom needed, so the ends are tested first. #}
{% macro tidy(cell) %}
CASE WHEN {{ cell }} < '!' OR suffix({{ cell }}, ' ') OR suffix({{ cell }}, chr(9)) OR contains({{ cell }}, chr(160))
    THEN nullif(trim({{ cell }}, ' ' || chr(9) || chr(160)), '') ELSE {{ cell }} END
{%- endmacro %}

{# Ways to read text as a value. Each gives NULL where the text is not of its form. #}
{% macro shaped(cell, pattern, type, value=none) %}
CASE WHEN regexp_full_match({{ cell }}, '{{ pattern }}') THEN TRY_CAST({{ value or cell }} AS {{ type }}) END
{%- endmacro %}
{% macro integer(cell) %}{{ shaped(cell, "[-+]?[0-9]+", "BIGINT") }}{% endmacro %}
{% macro huge_integer(cell) %}{{ shaped(cell, "[-+]?[0-9]+", "HUGEINT") }}{% endmacro %}
{# A double would round a longer whole part. #}
{% macro real(cell) %}{{ shaped(cell, "[-+]?0*[0-9]{0,15}([.][0-9]*)?([eE][-+]?[0-9]+)?", "DOUBLE") }}{% endmacro %}
{% macro long_decimal(cell) %}{{ shaped(cell, "[-+]?[0-9]*([.][0-9]{0,12})?([eE][+]?[0-9]+)?", "DECIMAL(38, 12)") }}{% endmacro %}
{# Unless one is `sure`, not 1,234, which may be over a thousand. #}
{% macro decimal_comma(cell, sure) %}
{% set decimals = "[0-9]+" if sure else "[0-9]{1,2}|[0-9]{4,}" %}
{{ shaped(cell, "[-+]?((0|[1-9][0-9]{0,14})(,(" ~ decimals ~ "))?|0,[0-9]+)", "DOUBLE", "replace(" ~ cell ~ ", ',', '.')") }}
{%- endmacro %}
{# The cast to TIMESTAMP would pass over an offset, so the pattern admits none. #}
{% macro iso_timestamp(cell) %}{{ shaped(cell, "[0-9]{4}[-/][0-9]+[-/][0-9]+([T ][0-9:.]+)?", "TIMESTAMP") }}{% endmacro %}
{% macro zoned_timestamp(cell) %}{{ shaped(cell, "[0-9]{4}[-/].*", "TIMESTAMPTZ") }}{% endmacro %}
{% macro time(cell) %}{{ shaped(cell, "[0-9]{1,2}:[0-9:.]+", "TIME") }}{% endmacro %}
{% macro given_date(cell, format) %}try_strptime({{ cell }}, {{ format }}){% endmacro %}
{# %Y would also take the year 16 from two digits. #}
{% macro written_date(cell, formats) %}
CASE WHEN {{ "" if "%Y" in formats[0] else "NOT " }}regexp_matches({{ cell }}, '[0-9]{4}')
    THEN try_strptime(translate({{ cell }}, './', '--'), {{ formats }}) END
{%- endmacro %}

{# Whether a text that reads as a number is more likely a code, as 007 and 12E3 are. #}
{% macro is_code(cell) %}regexp_matches({{ cell }}, '^[-+]?0[0-9]|^[0-9]+[eE][0-9]'){% endmacro %}
