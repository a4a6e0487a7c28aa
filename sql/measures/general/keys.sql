{# An antecedent is known by two independent keys: at 128 bits, no two sets in a table agree. #}
{% from "itemsets/key.sql" import key_of, without %}
{% set SALT = 2 ** 32 %}

{% macro keys(items) %}{{ key_of(items) }} AS low, {{ key_of(items, SALT) }} AS high{% endmacro %}

{# Each row of a level once for each of its items, with the keys of the rest. #}
{% macro reduced(level) %}
SELECT whole, item, family, {{ without("low", "item") }} AS low, {{ without("high", "item", SALT) }} AS high
FROM (SELECT rowid AS whole, family, low, high, unnest(items) AS item FROM {{ level }})
{%- endmacro %}
