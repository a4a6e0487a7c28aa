{# Rows that lack something. In: table, key (its columns), items (whether it has the column item).
   Out: no_basket, no_item. #}
{% set keyless = key | join(" IS NULL OR ") ~ " IS NULL" %}
SELECT
    count(*) FILTER (WHERE {{ keyless }}) AS no_basket,
{% if items %}
    count(*) FILTER (WHERE NOT ({{ keyless }}) AND item IS NULL) AS no_item
{% else %}
    0 AS no_item
{% endif %}
FROM {{ table }}
WHERE {{ keyless }}{{ " OR item IS NULL" if items }}
