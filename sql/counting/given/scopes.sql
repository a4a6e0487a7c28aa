{# Numbers the groups of the rules from 1. rules (segment?) -> (id, segment) #}
{% if grouped %}
SELECT CAST(row_number() OVER () AS INTEGER) AS id, segment FROM (SELECT DISTINCT segment FROM {{ rules }})
{% else %}
SELECT 0 AS id, NULL AS segment WHERE false
{% endif %}
