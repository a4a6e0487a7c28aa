{# A result with its items and groups as text.
   In: rows, types (of each column).  Out: the same columns, by position. #}
SELECT
{% for type in types %}
    CAST(c{{ loop.index0 }} AS {{ type }}),
{% endfor %}
FROM {{ rows }}
