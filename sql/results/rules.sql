{# The rules that were asked for. rules, with their measures -> the same columns #}
SELECT *
FROM {{ rules }}
WHERE {{ "selected" if selected else "true" }}
{% if min_lift %}
    AND lift >= {{ min_lift }}
{% endif %}
