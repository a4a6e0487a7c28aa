{# Expressions on ascending lists of items. #}

{# The order of closed sets (items, count) in which the closure of a set is its first superset. #}
{% set CLOSED_ORDER = "count DESC, len(items), items" %}

{# Between item ids and codes. Shield any join below these with OFFSET 0: the optimiser would take
   the lookup list through the join, which copies it for every row. #}
{% macro as_codes(ids, codes) %}
list_sort(list_select((SELECT coalesce(list(code ORDER BY id), []) FROM {{ codes }}), {{ ids }}))
{%- endmacro %}

{% macro as_ids(list, codes) %}
list_sort(list_select((SELECT coalesce(list(id ORDER BY code), []) FROM {{ codes }}), {{ list }}))
{%- endmacro %}

{% macro minus(whole, part) %}
list_filter({{ whole }}, lambda member: NOT list_contains({{ part }}, member))
{%- endmacro %}

{# How many items of the list come after this one. #}
{% macro later(list, item) %}
len(list_filter({{ list }}, lambda member: member > {{ item }}))::INTEGER
{%- endmacro %}

{# Comes after every item. #}
{% macro beyond() %}2147483647{% endmacro %}
