{# Reads a file's text as values, which only DuckDB does. `cells` is a column's distinct texts, as `cell`. #}
{% set CURRENCY = "(?:[A-Z]{0,2}\\p{Sc}|USD|EUR|GBP|CHF|R[ps][.]?|kr[.]?|zł|Kč)" %}

{# The distinct texts of some rows. In: table, cell (an expression). Out: cell. #}
{% macro cells(table, cell) %}
SELECT DISTINCT cell FROM (SELECT {{ cell }} AS cell FROM {{ table }}) WHERE cell IS NOT NULL
{% endmacro %}

{# Some texts that meet a condition. In: cells, condition, most. Out: cell. #}
{% macro examples(cells, condition, most) %}FROM {{ cells }} WHERE {{ condition }} LIMIT {{ most }}{% endmacro %}

{# An amount in each currency. In: cells. Out: cell. #}
{% macro currencies(cells) %}
SELECT min(cell) AS cell FROM {{ cells }} WHERE regexp_matches(cell, '{{ CURRENCY }}')
GROUP BY regexp_extract(cell, '{{ CURRENCY }}')
{% endmacro %}

{# Whether one number is written in two ways, as 1.5 and 1.50. In: tables (of cells). Out: found. #}
{% macro respelt(tables) %}
SELECT count(number) > count(DISTINCT number) AS found
FROM (SELECT {{ any_number("cell") }} AS number FROM (FROM {{ tables | join(" UNION FROM ") }}))
{% endmacro %}

{# Text as a type, if it matches a pattern. In: cell, pattern, type, value (what to cast, if not the cell).
   Out: a value or NULL. #}
{% macro shaped(cell, pattern, type, value=none) %}
CASE WHEN regexp_full_match({{ cell }}, '{{ pattern }}') THEN TRY_CAST({{ value or cell }} AS {{ type }}) END
{%- endmacro %}

{# A number as people write it: 1.250,50 or $1,300.75 or (3.25). A code such as 007 is none.
   In: cell, mark (before the decimals). Out: a DOUBLE or NULL. #}
{% macro written_number(cell, mark) %}
{% set gap = "[" ~ ("," if mark == "." else ".") ~ "\\p{Zs}''’]" %}
{% set lakhs = "|[1-9][0-9]?(,[0-9]{2}){1,5},[0-9]{3}" if mark == "." else "" %}
{% set whole = "(0|[1-9][0-9]{0,14}|[1-9][0-9]{0,2}(" ~ gap ~ "[0-9]{3}){1,4}" ~ lakhs ~ ")" %}
{% set digits = "(" ~ whole ~ "([" ~ mark ~ "][0-9]+)?|[" ~ mark ~ "][0-9]+)([eE][-+][0-9]{1,2})?" %}
{% set amount = "[-+−]?(" ~ CURRENCY ~ "\\p{Zs}?-?)?" ~ digits ~ "(\\p{Zs}?" ~ CURRENCY ~ ")?" %}
{% set bare = "translate(regexp_replace(" ~ cell ~ ", '" ~ CURRENCY ~ "|" ~ gap ~ "|[)]', '', 'g'), '(−,', '--.')" %}
{{ shaped(cell, amount ~ "|[(]" ~ amount ~ "[)]", "DOUBLE", bare) }}
{%- endmacro %}

{# The same by whichever mark fits, trying `mark` first. #}
{% macro any_number(cell, mark=".") %}
coalesce({{ written_number(cell, mark) }}, {{ written_number(cell, "," if mark == "." else ".") }})
{%- endmacro %}

{# A date by strptime, with any of . / - between its parts. %Y alone would take 16 for the year 16.
   In: cell, formats (SQL literals), full_year. Out: a TIMESTAMP or NULL. #}
{% macro written_date(cell, formats, full_year) %}
CASE WHEN regexp_matches({{ cell }}, '{{ "[0-9]{4}" if full_year }}')
    THEN try_strptime(translate({{ cell }}, './', '--'), [{{ formats | join(", ") }}]) END
{%- endmacro %}

{# Excel's count of days, for the years 1927 to 2173, among cells that it did save as dates.
   In: cell, iso (the pattern of those). Out: a TIMESTAMP or NULL. #}
{% macro excel_date(cell, iso) %}
{% set days = shaped(cell, "[1-9][0-9]{4}([.,][0-9]+)?", "DOUBLE", "replace(" ~ cell ~ ", ',', '.')") %}
coalesce(TIMESTAMP '1899-12-30' + to_seconds(round({{ days }} * 86400)), {{ shaped(cell, iso, "TIMESTAMP") }})
{%- endmacro %}
