{# One state of the source, each column in a type that can be grouped.
   source, cells (SQL expressions) -> (c0, c1, ...) #}
SELECT
{% for cell in cells %}
    {{ cell }} AS c{{ loop.index0 }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ source }} AS source
