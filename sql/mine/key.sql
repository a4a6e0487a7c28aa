{# A number for an itemset, from which an item can be taken by arithmetic. Two sets can share a
   key, so a match is checked, unless the keys are known to be distinct and the set to be there. #}
{% macro key_of(items, salt=0) %}
coalesce(list_bit_xor(list_transform({{ items }}, lambda item: hash(item::BIGINT + {{ salt }}))), 0)
{%- endmacro %}

{% macro without(key, item, salt=0) %}xor({{ key }}, hash({{ item }}::BIGINT + {{ salt }})){% endmacro %}
