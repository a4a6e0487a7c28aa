{# Numbers the baskets, in any order. In: table, key (its columns), grouped, serial (an expression).
   Out: basket, the key's columns, and group_value if `grouped`. #}
{% set columns = key | join(", ") ~ (", group_value" if grouped else "") %}
SELECT {{ serial }} AS basket, {{ columns }}
FROM (
    SELECT DISTINCT {{ columns }} FROM {{ table }} WHERE {{ key | join(" IS NOT NULL AND ") }} IS NOT NULL
) AS baskets
