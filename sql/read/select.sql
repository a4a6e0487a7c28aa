{# Some columns of a source, for the rows that meet a user's condition.
   In: source, columns (name -> expression), where. Out: those columns. Portable. #}
SELECT
{% for name, value in columns.items() %}
    {{ value }}{{ " AS " ~ name if value != name }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ source }} AS source
{% if where %}
WHERE (
    {{ where }}
)
{% endif %}
