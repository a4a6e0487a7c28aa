{# Each row of a level once for each of its items, with the key of the rest. #}
{% from "mine/key.sql" import without %}
{% macro reduced(level, salt) %}
SELECT whole, items, item, family, {{ without("key", "item", salt) }} AS key
FROM (SELECT rowid AS whole, items, family, key, unnest(items) AS item FROM {{ level }})
{%- endmacro %}
