{# A result with its items and groups as text.
   In: rows, kinds (of each column: items, number or text).  Out: the same columns, by position. #}
SELECT
{% for kind in kinds %}
    CAST(c{{ loop.index0 }} AS {{ {"items": "VARCHAR[]", "number": "DOUBLE", "text": "VARCHAR"}[kind] }}),
{% endfor %}
FROM {{ rows }}
