{# Macros that spell the labels of charts. Their arguments are SQL. #}

{% macro listed(items) %}
CASE WHEN len({{ items }}) = 0 THEN 'any basket' ELSE array_to_string({{ items }}, ', ') END
{%- endmacro %}

{% macro rule() %}{{ listed("antecedent") }} || ' → ' || {{ listed("consequent") }}{% endmacro %}

{% macro figures() %}
format('count {:,} · confidence {:.1f}% · lift {:.2f}', count, 100 * confidence, lift)
{%- endmacro %}
