{# A number for an itemset, from which an item can be taken by arithmetic. Two sets can share a
   key, so a match is checked, unless the keys are known to be distinct and the set to be there. #}
{% macro key_of(items, salt=0) %}
coalesce(list_bit_xor(list_transform({{ items }}, lambda item: hash(item::BIGINT + {{ salt }}))), 0)
{%- endmacro %}

{% macro without(key, item, salt=0) %}xor({{ key }}, hash({{ item }}::BIGINT + {{ salt }})){% endmacro %}

{# The check of a match. On short lists, plain searches are five times as quick as list_has_all. #}
{% macro is_within(part, whole) %}
CASE WHEN len({{ whole }}) > 200 THEN list_has_all({{ whole }}, {{ part }})
    ELSE len(list_filter({{ part }}, lambda item: NOT list_contains({{ whole }}, item))) = 0 END
{%- endmacro %}
