{# Whether two values are one item or one group. #}
{% macro same(ours, theirs, as_text) %}
{{ ours }}{{ "::VARCHAR" if as_text }} IS NOT DISTINCT FROM {{ theirs }}{{ "::VARCHAR" if as_text }}
{%- endmacro %}
