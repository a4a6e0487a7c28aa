{# Several collections as one. parts (items, count) -> (items, count), up to `longest` items #}
SELECT {{ "DISTINCT " if overlapping }}items, count
FROM (
    SELECT []::INTEGER[] AS items, 0::BIGINT AS count WHERE false
    {% for part in parts %}
    UNION ALL
    SELECT items, count FROM {{ part }}
    {% endfor %}
)
{% if longest %}
WHERE len(items) <= {{ longest }}
{% endif %}
