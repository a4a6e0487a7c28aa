{# One number for a pair of members. A problem's members are consecutive, at most `width`. #}
{% macro pair_key(member, partner, members, width) %}
({{ member if members * width < 2 ** 31 else "CAST(%s AS BIGINT)" % member }} * {{ width - 1 }} + {{ partner }})
{%- endmacro %}
