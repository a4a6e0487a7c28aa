{# The cells of a sheet: figures as they are, and all else as plain text. Items stand between semicolons, and one
   that holds that separator itself is quoted.
   In: rows, columns, as_text (for each column). Out: the same columns. #}
SELECT
{% for column in columns %}
    {% if column.kind == 'list' %}
    array_to_string(list_transform(CAST({{ column }} AS VARCHAR[]), lambda item:
        CASE WHEN contains(item, '; ') OR item LIKE '"%' THEN '"' || replace(item, '"', '""') || '"'
            ELSE coalesce(item, '') END
    ), '; '),
    {% elif as_text[loop.index0] %}
    CAST({{ column }} AS VARCHAR),
    {% else %}
    {{ column }},
    {% endif %}
{% endfor %}
FROM {{ rows }}
