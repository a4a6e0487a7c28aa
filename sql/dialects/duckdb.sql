{# How DuckDB spells what the engines spell differently. Every dialect has the same macros. #}

{# How many bits of a BIGINT are set. #}
{% macro popcount(word) %}CAST(bit_count({{ word }}) AS INTEGER){% endmacro %}

{# The same for several together. Floats hold the sum exactly, and add with no overflow check. #}
{% macro popcounts(words) %}
CAST({% for word in words %}{{ " + " if not loop.first }}CAST(bit_count({{ word }}) AS FLOAT){% endfor %} AS INTEGER)
{%- endmacro %}

{# A BIGINT with only this bit set, from 0 to 62. #}
{% macro bit(position) %}(CAST(1 AS BIGINT) << ({{ position }})){% endmacro %}

{% macro divide(dividend, divisor) %}(({{ dividend }}) // ({{ divisor }})){% endmacro %}

{# In a select list: a row for each element of the array. #}
{% macro explode(array) %}unnest({{ array }}){% endmacro %}

{# The element at a place from 1, or NULL at the place NULL. #}
{% macro element(array, place) %}{{ array }}[{{ place }}]{% endmacro %}

{# Aggregate: the values of a group as an array, in any order, or ascending. #}
{% macro collect(value) %}list({{ value }}){% endmacro %}
{% macro collect_sorted(value) %}list_sort(list({{ value }})){% endmacro %}

{# Aggregate: the distinct values, non-negative integers, in any order. Values that differ in some
   six bits have no repeat, which spares most groups the slow search. A bit string would show it
   for more of them, but cannot spill to disk. #}
{% macro collect_distinct(value) %}
CASE WHEN count(*) IN (
    {% for shift in (0, 3) %}
    bit_count(bit_or(1::UBIGINT << ((({{ value }}) >> {{ shift }}) & 63)::UBIGINT)){{ "," if loop.first }}
    {% endfor %}
) THEN list({{ value }}) ELSE list_distinct(list({{ value }})) END
{%- endmacro %}

{# Aggregate: the value in the row where `key` is greatest. #}
{% macro max_by(value, key) %}arg_max({{ value }}, {{ key }}){% endmacro %}

{# A number for each row of a scratch table, unique within one statement. A transaction numbers
   its own rows from near 2^55, which would leave no room for arithmetic. #}
{% macro row_id() %}(rowid & {{ 2 ** 40 - 1 }}){% endmacro %}

{# A scratch table with a number `basket` for each row: all rows, or those in a range of row ids. #}
{% macro numbered(table, span) %}
{% if span %}
(
    SELECT CAST(rowid - {{ span.start }} AS INTEGER) AS basket, * FROM {{ table }}
    WHERE rowid >= {{ span.start }} AND rowid < {{ span.stop }}
)
{%- else %}
(SELECT rowid AS basket, * FROM {{ table }})
{%- endif %}
{% endmacro %}

{# A hint that a statement may group by small integers in a plain array of up to this many slots. #}
{% macro dense_groups(slots) %}{{ "/* dense groups: %d */" % slots if slots > 2 ** 16 }}{% endmacro %}

{# An integer in [0, bound), in a type that is quick to store and compare. Cast it for arithmetic. #}
{% macro compact(value, bound) %}
CAST({{ value }} AS {{ "USMALLINT" if bound < 2 ** 16 else "UINTEGER" if bound < 2 ** 32 else "BIGINT" }})
{%- endmacro %}

{# The same, written so that the planner sees the bound, which `dense_groups` needs. #}
{% macro bounded(value, bound) %}({{ compact(value, bound) }} % {{ bound }}){% endmacro %}

{# A number in [0, bound) that depends on the value alone, and looks random. #}
{% macro scatter(value, bound) %}(hash({{ value }}) % {{ bound }}){% endmacro %}

{# A table that is the small side of a join. DuckDB's estimates ignore `explode`, so it would hash
   the baskets instead; it expects no rows from a positional join. An empty table gives a NULL row. #}
{% macro small(table) %}(SELECT stored.* FROM (SELECT 1) POSITIONAL JOIN {{ table }} AS stored){% endmacro %}
