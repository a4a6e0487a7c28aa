{# PostgreSQL's spellings. duckdb/dialect.sql says what each macro means. #}

{% macro popcount(word) %}CAST(bit_count(CAST({{ word }} AS BIT(64))) AS INTEGER){% endmacro %}

{% macro popcounts(words) %}
({% for word in words %}{{ " + " if not loop.first }}{{ popcount(word) }}{% endfor %})
{%- endmacro %}

{# A cast is dear, so a row's words become one bit string, once for all its partners. #}
{% macro comparable(rows, words) %}
(
    SELECT *, {% for w in range(words) %}{{ " || " if w }}CAST(w{{ w }} AS BIT(64)){% endfor %} AS bits
    FROM {{ rows }} AS blocks{{ once() }}
)
{%- endmacro %}

{% macro common_bits(one, other, words) %}CAST(bit_count({{ one }}.bits & {{ other }}.bits) AS INTEGER){% endmacro %}

{% macro bit(position) %}(CAST(1 AS BIGINT) << CAST({{ position }} AS INTEGER)){% endmacro %}

{% macro divide(dividend, divisor) %}(({{ dividend }}) / ({{ divisor }})){% endmacro %}

{% macro explode(array) %}unnest({{ array }}){% endmacro %}

{% macro explode_with_places(array, name, place="place") %}
unnest({{ array }}) AS {{ name }}, generate_series(0, cardinality({{ array }}) - 1) AS {{ place }}
{%- endmacro %}

{% macro total(count) %}CAST(sum({{ count }}) AS BIGINT){% endmacro %}

{% macro element(array, place) %}{{ array }}[{{ place }}]{% endmacro %}

{% macro contains(array, value) %}({{ value }} = ANY({{ array }})){% endmacro %}

{% macro collect(value) %}array_agg({{ value }}){% endmacro %}
{% macro collect_members(value) %}array_agg({{ value }} ORDER BY {{ value }}){% endmacro %}
{% macro collect_distinct(value) %}array_agg(DISTINCT {{ value }} ORDER BY {{ value }}){% endmacro %}

{# The array is sorted, and `width_bucket` is a binary search. #}
{% macro tail(array, member, past=false) %}{{ array }}[width_bucket({{ member }}, {{ array }}){{ " + 1" if past }}:]{% endmacro %}

{% macro max_by(value, key) %}(array_agg({{ value }} ORDER BY {{ key }} DESC))[1]{% endmacro %}

{% macro row_id() %}{{ serial() }}{% endmacro %}

{% macro compact(value, bound) %}{{ value }}{% endmacro %}
{% macro bounded(value, bound) %}({{ value }}){% endmacro %}

{% macro scatter(value, bound) %}
((hashtextextended(CAST({{ value }} AS TEXT), 0) & {{ 2 ** 62 - 1 }}) % {{ bound }})
{%- endmacro %}

{% macro digest(values) %}
{% for value in values %}hashtextextended(coalesce(CAST({{ value }} AS TEXT), ''), CAST({{ value }} IS NULL AS INTEGER) # {% endfor %}
0{{ ")" * values | length }}
{%- endmacro %}

{% macro small(table) %}{{ table }}{% endmacro %}

{# A window function would keep the query from a parallel worker. #}
{% macro numbered(table, span=none) %}(SELECT ctid AS basket, * FROM {{ table }}){% endmacro %}

{% macro read_again() %}NOT MATERIALIZED {% endmacro %}

{# A bare 0 is cast to BIGINT, and the planner then takes it for an offset that forbids a parallel plan. #}
{% macro once() %} OFFSET '0'{% endmacro %}

{% macro spread(table, rows=0) %}{{ table }}{% endmacro %}

{% macro text(value) %}CAST({{ value }} AS TEXT){% endmacro %}
{% macro plain(value) %}({{ text(value) }} COLLATE "default"){% endmacro %}
{% macro collated(value, like, type) %}CASE WHEN {{ like }} IS NULL THEN {{ like }} ELSE CAST({{ value }} AS {{ type }}) END{% endmacro %}
{% macro double(value) %}CAST({{ value }} AS DOUBLE PRECISION){% endmacro %}
{% macro timestamp(value) %}CAST({{ value }} AS TIMESTAMP){% endmacro %}
{% macro day_number(time) %}(CAST({{ time }} AS DATE) - DATE '1970-01-01'){% endmacro %}
{% macro hex(value) %}encode(convert_to({{ value }}, 'UTF8'), 'hex'){% endmacro %}
{% macro unhex(digits) %}convert_from(decode('{{ digits }}', 'hex'), 'UTF8'){% endmacro %}
{% macro matches(value, pattern) %}({{ value }} COLLATE "C" ~ '{{ pattern }}'){% endmacro %}
{% macro serial() %}row_number() OVER (){% endmacro %}
{% macro pack(values) %}array_remove(ARRAY[{{ values | join(",\n    ") }}], NULL){% endmacro %}
{% macro row_array(values) %}ARRAY[{{ values | join(",\n    ") }}]{% endmacro %}
{% macro split(value, separator) %}string_to_array({{ value }}, {{ separator }}){% endmacro %}
{% macro each(array) %}unnest(CASE WHEN cardinality({{ array }}) > 0 THEN {{ array }} ELSE '{NULL}' END){% endmacro %}
