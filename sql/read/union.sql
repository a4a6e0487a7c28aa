{# Files whose columns may come in different orders, as one. In: parts. Out: their columns. #}
{% for part in parts %}
SELECT * FROM {{ part }}
{{ "UNION ALL BY NAME" if not loop.last }}
{% endfor %}
