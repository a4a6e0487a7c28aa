{# Saved cells as values again: the inverse of the macros `cell` and `json`.
   In: rows, columns, types.  Out: the same columns. #}
SELECT
{% for cell in columns %}
    {% set type = types[loop.index0] %}
    {% if type.endswith('[]') %}
    from_json_strict({{ cell }}, '["{{ type[:-2] }}"]')
    {% else %}
    CAST(CASE WHEN starts_with({{ cell }}, '"') THEN json_extract_string({{ cell }}, '$')
        ELSE {{ cell }} END AS {{ type }})
    {% endif %}
        AS {{ cell }},
{% endfor %}
FROM {{ rows }}
