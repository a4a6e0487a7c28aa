{# Tests on lists of ids, by the columns of their labels. A mask has the bit 1 if its item may stand
   on the left, 2 if on the right, and a higher bit for each term of `containing` that it meets. #}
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

{% macro ancestors(ids, labels) %}flatten({{ of_each("ancestors", ids, labels) }}){% endmacro %}

{# Rows with (part, segment, baskets), if there are groups. OFFSET keeps the lists of `of_each`
   out of the join, which would copy them for every row. #}
{% macro with_group(rows, ids, legend) %}
{% if legend.group %}
(
    SELECT own.*, labels.part, labels.segment, labels.baskets
    FROM {{ rows }} AS own
    JOIN {{ legend.labels }} AS labels ON labels.id = own.{{ ids }}[1]
    OFFSET 0
)
{%- else %}{{ rows }}{% endif %}
{%- endmacro %}
