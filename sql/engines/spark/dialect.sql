{# Spark's spellings. duckdb/dialect.sql says what each macro means. #}

{% macro popcount(word) %}bit_count({{ word }}){% endmacro %}

{% macro popcounts(words) %}
({% for word in words %}{{ " + " if not loop.first }}{{ popcount(word) }}{% endfor %})
{%- endmacro %}

{% macro comparable(rows, words) %}{{ rows }}{% endmacro %}

{% macro common_bits(one, other, words) %}
({% for w in range(words) %}{{ " + " if w }}bit_count({{ one }}.w{{ w }} & {{ other }}.w{{ w }}){% endfor %})
{%- endmacro %}

{% macro bit(position) %}shiftleft(CAST(1 AS BIGINT), CAST({{ position }} AS INTEGER)){% endmacro %}

{% macro divide(dividend, divisor) %}(({{ dividend }}) DIV ({{ divisor }})){% endmacro %}

{% macro explode(array) %}explode({{ array }}){% endmacro %}

{% macro explode_with_places(array, name, place="place") %}posexplode({{ array }}) AS ({{ place }}, {{ name }}){% endmacro %}

{% macro total(count) %}CAST(sum({{ count }}) AS BIGINT){% endmacro %}

{% macro element(array, place) %}element_at({{ array }}, CAST({{ place }} AS INTEGER)){% endmacro %}

{% macro contains(array, value) %}array_contains({{ array }}, {{ value }}){% endmacro %}

{% macro collect(value) %}collect_list({{ value }}){% endmacro %}
{% macro collect_members(value) %}{{ collect(value) }}{% endmacro %}
{% macro tail(array, member, past=false) %}{{ array }}{% endmacro %}
{% macro collect_distinct(value) %}collect_set({{ value }}){% endmacro %}

{% macro max_by(value, key) %}max_by({{ value }}, {{ key }}){% endmacro %}

{% macro row_id() %}{{ serial() }}{% endmacro %}

{% macro compact(value, bound) %}{{ value }}{% endmacro %}
{% macro bounded(value, bound) %}({{ value }}){% endmacro %}

{% macro scatter(value, bound) %}pmod(xxhash64({{ value }}), {{ bound }}){% endmacro %}

{% macro digest(values) %}CAST(xxhash64({{ values | join(", ") }}) AS DECIMAL(20, 0)){% endmacro %}

{% macro small(table) %}{{ table }}{% endmacro %}

{% macro numbered(table, span=none) %}(SELECT {{ row_id() }} AS basket, * FROM {{ table }}){% endmacro %}

{% macro read_again() %}{% endmacro %}

{% macro once() %}{% endmacro %}

{% macro spread(table, rows=0) %}{{ table }}{% endmacro %}

{% macro text(value) %}CAST({{ value }} AS STRING){% endmacro %}
{% macro plain(value) %}CAST({{ value }} AS STRING COLLATE UTF8_BINARY){% endmacro %}
{% macro collated(value, like, type) %}CAST({{ value }} AS {{ type }}){% endmacro %}
{% macro double(value) %}CAST({{ value }} AS DOUBLE){% endmacro %}
{% macro timestamp(value) %}CAST({{ value }} AS TIMESTAMP_NTZ){% endmacro %}
{% macro day_number(time) %}unix_date(CAST({{ time }} AS DATE)){% endmacro %}
{% macro hex(value) %}lower(hex({{ value }})){% endmacro %}
{% macro unhex(digits) %}decode(unhex('{{ digits }}'), 'UTF-8'){% endmacro %}
{% macro matches(value, pattern) %}({{ value }} RLIKE '{{ pattern }}'){% endmacro %}
{% macro serial() %}monotonically_increasing_id(){% endmacro %}
{% macro pack(values) %}array_compact(array({{ values | join(",\n    ") }})){% endmacro %}
{% macro row_array(values) %}array({{ values | join(",\n    ") }}){% endmacro %}
{# Its split takes a pattern, in which \Q makes the rest literal. #}
{% macro split(value, separator) %}split({{ value }}, concat(chr(92), 'Q', {{ separator }})){% endmacro %}
{% macro each(array) %}explode_outer({{ array }}){% endmacro %}
