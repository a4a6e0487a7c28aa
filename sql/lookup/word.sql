{# A local value as text. Going through bytes sheds the collation, which a cast would keep. #}
{% macro word(value) %}decode(encode(CAST({{ value }} AS VARCHAR))){% endmacro %}
