{# The items as text. In: lines (item). Out: id, lines. #}
{% import "sources/dialects/" ~ dialect ~ ".sql" as spelling %}
SELECT {{ spelling.text("item") }} AS id, count(*) AS lines
FROM {{ lines }}
WHERE item IS NOT NULL
GROUP BY {{ spelling.text("item") }}
