{# A user's table of names. In: source, key and name (columns). Out: id, name. #}
{% import "sources/dialects/" ~ dialect ~ ".sql" as spelling %}
SELECT DISTINCT {{ spelling.text("source." ~ key) }} AS id, {{ spelling.text("source." ~ name) }} AS name
FROM {{ source }} AS source
