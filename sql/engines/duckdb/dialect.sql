{# How DuckDB spells what the engines spell differently. Every dialect has the same macros. #}

{# How many bits of a BIGINT are set. #}
{% macro popcount(word) %}CAST(bit_count({{ word }}) AS INTEGER){% endmacro %}

{# The same for several together. Floats hold the sum exactly, and add with no overflow check. #}
{% macro popcounts(words) %}
CAST({% for word in words %}{{ " + " if not loop.first }}CAST(bit_count({{ word }}) AS FLOAT){% endfor %} AS INTEGER)
{%- endmacro %}

{# Rows with the words w0, w1 and so on, made ready for `common_bits`. #}
{% macro comparable(rows, words) %}{{ rows }}{% endmacro %}

{# How many bits are set in both of two such rows. #}
{% macro common_bits(one, other, words) %}
{% set both = [] %}
{% for w in range(words) %}
{% set _ = both.append("%s.w%d & %s.w%d" % (one, w, other, w)) %}
{% endfor %}
{{ popcounts(both) }}
{%- endmacro %}

{# A BIGINT with only this bit set, from 0 to 62. #}
{% macro bit(position) %}(CAST(1 AS BIGINT) << ({{ position }})){% endmacro %}

{% macro divide(dividend, divisor) %}(({{ dividend }}) // ({{ divisor }})){% endmacro %}

{# In a select list: a row for each element of the array. #}
{% macro explode(array) %}unnest({{ array }}){% endmacro %}

{# The same under a name, beside each element's `place` from 0. #}
{% macro explode_with_places(array, name, place="place") %}
unnest({{ array }}) AS {{ name }}, unnest(range(len({{ array }}))) AS {{ place }}
{%- endmacro %}

{# Aggregate: the sum of counts. Floats hold it exactly, and add quicker than 128-bit integers. #}
{% macro total(count) %}CAST(sum(CAST({{ count }} AS DOUBLE)) AS BIGINT){% endmacro %}

{# The element at a place from 1, or NULL at the place NULL. #}
{% macro element(array, place) %}{{ array }}[{{ place }}]{% endmacro %}

{# Whether an array with no NULL has this element. #}
{% macro contains(array, value) %}list_contains({{ array }}, {{ value }}){% endmacro %}

{# Aggregate: the values of a group as an array, in any order. #}
{% macro collect(value) %}list({{ value }}){% endmacro %}

{# Aggregate: the same, in an order that `tail` can use. #}
{% macro collect_members(value) %}{{ collect(value) }}{% endmacro %}

{# A part of such an array that has all its elements from this one up or, if `past`, above it. #}
{% macro tail(array, member, past=false) %}{{ array }}{% endmacro %}

{# Aggregate: the distinct values, non-negative integers, in an order that `tail` can use. Values
   that differ in some six bits have no repeat, which spares most groups the slow search. A bit
   string would show it for more of them, but cannot spill to disk. #}
{% macro collect_distinct(value) %}
CASE WHEN count(*) IN (
    {% for shift in (0, 3) %}
    bit_count(bit_or(1::UBIGINT << ((({{ value }}) >> {{ shift }}) & 63)::UBIGINT)){{ "," if loop.first }}
    {% endfor %}
) THEN list({{ value }}) ELSE list_distinct(list({{ value }})) END
{%- endmacro %}

{# Aggregate: the value in the row where `key` is greatest. #}
{% macro max_by(value, key) %}arg_max({{ value }}, {{ key }}){% endmacro %}

{# A quicker `serial`, for the rows of a scratch table only. A transaction numbers
   its own rows from near 2^55, which would leave no room for arithmetic. #}
{% macro row_id() %}(rowid & {{ 2 ** 40 - 1 }}){% endmacro %}

{# A scratch table with a key `basket` for each row: all rows, or those in a range of row ids. #}
{% macro numbered(table, span=none) %}
{% if span %}
(
    SELECT CAST(rowid - {{ span.start }} AS INTEGER) AS basket, * FROM {{ table }}
    WHERE rowid >= {{ span.start }} AND rowid < {{ span.stop }}
)
{%- else %}
(SELECT {{ row_id() }} AS basket, * FROM {{ table }})
{%- endif %}
{% endmacro %}

{# Before a WITH query of `numbered` rows: a second reader may read the table again, since row ids
   do not change. #}
{% macro read_again() %}NOT MATERIALIZED {% endmacro %}

{# At the end of a subquery: its columns are worked out once for a row, also if that row explodes. #}
{% macro once() %}{% endmacro %}

{# A table of few rows that are much work each. DuckDB gives a thread 122,880 rows of a table at a
   time, but only 2,048 of a copy. It makes the copy only if there is a second reader. #}
{% macro spread(table, rows=table.rows) %}
{% if 2048 < rows < 700000 %}
(WITH copied AS MATERIALIZED (FROM {{ table }}) FROM copied WHERE (SELECT count(*) FROM copied) > 0)
{%- else %}{{ table }}{% endif %}
{% endmacro %}

{# An integer in [0, bound), in a type that is quick to store and compare. Cast it for arithmetic. #}
{% macro compact(value, bound) %}
CAST({{ value }} AS {{ "USMALLINT" if bound < 2 ** 16 else "UINTEGER" if bound < 2 ** 32 else "BIGINT" }})
{%- endmacro %}

{# The same, written so that the planner sees the bound, which the hint `group_slots` needs. #}
{% macro bounded(value, bound) %}({{ compact(value, bound) }} % {{ bound }}){% endmacro %}

{# A number in [0, bound) that depends on the value alone, and looks random. #}
{% macro scatter(value, bound) %}(hash({{ value }}) % {{ bound }}){% endmacro %}

{# 64 bits that depend on these values, in their order, as a number that many of can be summed.
   The hash of 0 is 0, which no sum would show, so a 1 goes in too. The hash of a wide value joins its
   parts with XOR, so that 0 and -1 agree, and it needs more to tell them apart. #}
{% macro digest(values) %}
hash(hash(
    {% for value in values %}
    CASE
        WHEN split_part(typeof({{ value }}), '(', 1) IN ('HUGEINT', 'UHUGEINT', 'DECIMAL')
            THEN hash({{ value }}, TRY_CAST({{ value }} AS DOUBLE))
        WHEN typeof({{ value }}) = 'INTERVAL' THEN hash({{ text(value) }})
        ELSE hash({{ value }})
    END,
    {% endfor %}
    1
))
{%- endmacro %}

{# A table that is the small side of a join. DuckDB's estimates ignore `explode`, so it would hash
   the baskets instead; it expects no rows from a positional join. An empty table gives a NULL row. #}
{% macro small(table) %}(SELECT stored.* FROM (SELECT 1) POSITIONAL JOIN {{ table }} AS stored){% endmacro %}

{% macro text(value) %}CAST({{ value }} AS VARCHAR){% endmacro %}
{# Text without the value's collation, which a cast may keep. #}
{% macro plain(value) %}decode(encode({{ text(value) }})){% endmacro %}
{# Plain text with the collation of `like`, a text column of this type. #}
{% macro collated(value, like, type) %}CASE WHEN {{ like }} IS NULL THEN {{ like }} ELSE {{ value }} END{% endmacro %}
{% macro double(value) %}CAST({{ value }} AS DOUBLE){% endmacro %}
{# A date or a time as the clock of the connection's time zone shows it. #}
{% macro timestamp(value) %}CAST({{ value }} AS TIMESTAMP){% endmacro %}
{# The days from 1970-01-01 to the date of a time. #}
{% macro day_number(time) %}(CAST({{ time }} AS DATE) - DATE '1970-01-01'){% endmacro %}
{% macro hex(value) %}lower(hex({{ value }})){% endmacro %}
{% macro unhex(digits) %}decode(unhex('{{ digits }}')){% endmacro %}
{% macro matches(value, pattern) %}regexp_matches({{ value }}, '{{ pattern }}'){% endmacro %}

{# A number for each row of any query, unique within one statement. #}
{% macro serial() %}row_number() OVER (){% endmacro %}

{# An array of those values that are not NULL. #}
{% macro pack(values) %}list_filter([{{ values | join(",\n    ") }}], lambda x: x IS NOT NULL){% endmacro %}

{# An array of all the values. #}
{% macro row_array(values) %}[{{ values | join(",\n    ") }}]{% endmacro %}

{% macro split(value, separator) %}string_split({{ value }}, {{ separator }}){% endmacro %}

{# In a select list: a row for each element, or one NULL if there is none. #}
{% macro each(array) %}unnest(CASE WHEN len({{ array }}) > 0 THEN {{ array }} ELSE [NULL] END){% endmacro %}
