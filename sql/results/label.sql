{# The items that a list of ids stands for. #}
{% macro labelled(ids, labels) %}
list_select((SELECT list(item ORDER BY id) FROM {{ labels }}), {{ ids }})
{%- endmacro %}
