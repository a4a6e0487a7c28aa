{# The items on one side of each rule, as (position, item, item_id). #}
{% macro members(rules, side, with_ids) %}
SELECT position, unnest({{ side }}) AS item, {{ "unnest(%s_ids)" % side if with_ids else "NULL" }} AS item_id FROM {{ rules }}
{%- endmacro %}
