{# One number for a member and what comes before it: those `high` bits, OR the member. #}
{% macro high(first, bound, members) %}
{% set stride = 2 ** (members - 1).bit_length() %}
({{ db.compact(first, bound * stride) if bound * stride < 2 ** 31 else "CAST(%s AS BIGINT)" % first }} * {{ stride }})
{%- endmacro %}
