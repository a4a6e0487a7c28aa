{# How many values each column has. rows -> (c0, c1, ...) #}
SELECT
{% for column in columns %}
    coalesce(max(c{{ column }}) - min(c{{ column }}) + 1, 1) AS c{{ column }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ rows }}
