{# The members of JSON objects, each as JSON text.
   In: rows, with one column of objects; names.  Out: a column per name. #}
SELECT
{% for name in names %}
    nullif(CAST(members[{{ loop.index }}] AS VARCHAR), 'null') AS c{{ loop.index0 }},
{% endfor %}
FROM (
    SELECT json_extract({{ columns[0] }}, [
    {% for name in names %}
        '/{{ name | replace('~', '~0') | replace('/', '~1') | replace("'", "''") }}',
    {% endfor %}
    ]) AS members
    FROM {{ rows }}
)
