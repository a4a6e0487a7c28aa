{# Tests on lists of item ids, by the columns of their labels. A label's mask has the bit 1 if its item may
   stand on the left of a rule, 2 if on the right, and a higher bit for each term of `containing` that it meets. #}

{# The list of a column's values for these ids. #}
{% macro of_each(column, ids, labels) %}
list_select((SELECT list({{ column }} ORDER BY id) FROM {{ labels }}), {{ ids }})
{%- endmacro %}

{# Whether every item has this bit. #}
{% macro all_have(bit, ids, labels) %}
(coalesce(list_bit_and({{ of_each("mask", ids, labels) }}), -1) & {{ bit }} <> 0)
{%- endmacro %}

{# Whether the items have all these bits between them. #}
{% macro hold(bits, ids, labels) %}
(coalesce(list_bit_or({{ of_each("mask", ids, labels) }}), 0) & {{ bits }} = {{ bits }})
{%- endmacro %}

{# The ids whose mask, in these bits, has this value. #}
{% macro those(bits, value, ids, labels) %}
list_where({{ ids }}, {{ of_each("mask & %d = %d" % (bits, value), ids, labels) }})
{%- endmacro %}
