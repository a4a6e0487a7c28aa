{# One expression, by a macro of the engine's file in dialects/. #}
{% import "sources/dialects/" ~ dialect ~ ".sql" as spelling %}
{{ spelling[macro](*given) }}
