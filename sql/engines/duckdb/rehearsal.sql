{# Counts the rows that pass a user's condition or, if trying, those on which it raises an error.
   In: source, where, trying.  Out: total. #}
SELECT count(*) AS total
FROM {{ source }} AS source
{% if trying %}
WHERE TRY(CASE WHEN ({{ where }}
) THEN 1 ELSE 0 END) IS NULL
{% else %}
WHERE ({{ where }}
)
{% endif %}
