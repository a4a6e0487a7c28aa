{# The rows of several tables of one shape. #}
{% for table in tables %}
FROM {{ table }} {{ "UNION ALL" if not loop.last }}
{% endfor %}
