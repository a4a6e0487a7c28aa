{# Numbers the groups of the rules from 1. rules (group_value?) -> (id, group_value) #}
{% if grouped %}
SELECT CAST(row_number() OVER () AS INTEGER) AS id, group_value FROM (SELECT DISTINCT group_value FROM {{ rules }})
{% else %}
SELECT 0 AS id, NULL AS group_value WHERE false
{% endif %}
