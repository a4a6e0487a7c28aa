{# How DuckDB spells what the engines spell differently. Every dialect has the same macros. #}

{# How many bits of a BIGINT are set. #}
{% macro popcount(word) %}CAST(bit_count({{ word }}) AS INTEGER){% endmacro %}

{# A BIGINT with only this bit set, from 0 to 62. #}
{% macro bit(position) %}(CAST(1 AS BIGINT) << ({{ position }})){% endmacro %}

{% macro divide(dividend, divisor) %}(({{ dividend }}) // ({{ divisor }})){% endmacro %}

{# In a select list: a row for each element of the array. #}
{% macro explode(array) %}unnest({{ array }}){% endmacro %}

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

{# A number for each row of a scratch table, unique within one statement. #}
{% macro row_id() %}rowid{% endmacro %}

{# A scratch table with each row's `row_id` as `basket`, for heavy work on every row. One thread
   scans a whole row group of 122,880 rows, so a smaller table is read in slices. #}
{% macro numbered(table) %}
{% set slices = 4 if 20000 < table.rows < 500000 else 1 %}
(
    {% for slice in range(slices) %}
    SELECT rowid AS basket, * FROM {{ table }}{{ " WHERE rowid %% %d = %d" % (slices, slice) if slices > 1 }}
    {{ "UNION ALL" if not loop.last }}
    {% endfor %}
)
{%- endmacro %}

{# A hint that many rows may fall into groups with small integer keys. #}
{% macro dense_groups(table) %}{{ "/* dense groups */" if table.rows >= 500000 }}{% endmacro %}

{# A value known to lie in [0, bound). Saying so lets DuckDB group by it in a plain array. #}
{% macro bounded(value, bound) %}
{% if bound < 2 ** 22 %}CAST({{ value }} AS UINTEGER) % {{ bound }} /* dense groups */{% else %}{{ value }}{% endif %}
{%- endmacro %}

{# A number in [0, bound) that depends on the value alone, and looks random. #}
{% macro scatter(value, bound) %}(hash({{ value }}) % {{ bound }}){% endmacro %}

{# A table that is the small side of a join. DuckDB's estimates ignore `explode`, so it would hash
   the baskets instead; rows that come out of one aggregate are taken to be few. #}
{% macro small(table) %}(SELECT unnest(list(own), max_depth := 2) FROM {{ table }} AS own){% endmacro %}
