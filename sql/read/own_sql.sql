{# All of the user's SQL as one query, for the engine to say what it reads. It is never run.
   In: source (none for a file or a frame), terms (expressions), where. Out: nothing of use. Portable. #}
SELECT
    1
{% for term in terms %}
    , ({{ term }}
    )
{% endfor %}
{% if source %}
FROM {{ source }} AS source
{% endif %}
{% if where %}
WHERE ({{ where }}
)
{% endif %}
