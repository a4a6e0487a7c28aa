{# One number for a pair of members: the `high` bits of the first, OR the second. #}
{% macro high(member, members) %}
{% set stride = 2 ** (members - 1).bit_length() %}
{{ db.compact("CAST(%s AS BIGINT) * %d" % (member, stride), members * stride) }}
{%- endmacro %}
