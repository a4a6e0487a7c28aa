{# How many items each basket has. In: lines. Out: basket, size, weight. Portable. #}
{% macro sized(lines) %}
SELECT basket, count(DISTINCT item) AS size, {{ "max(weight)" if lines.weighted else "1" }} AS weight
FROM {{ lines }}
GROUP BY basket
{% endmacro %}

{# How many baskets there are of each size. In: sized. Out: size (ascending), baskets. Portable. #}
{% macro sizes(sized) %}
SELECT size, CAST(sum(weight) AS BIGINT) AS baskets FROM {{ sized }} GROUP BY size ORDER BY size
{% endmacro %}

{# The five largest baskets above a size. In: sized, limit. Out: basket, size. Portable. #}
{% macro largest(sized, limit) %}
SELECT basket, size FROM {{ sized }} WHERE size > {{ limit }} ORDER BY size DESC, basket LIMIT 5
{% endmacro %}

{# How many baskets hold each item. In: lines. Out: item, count. Portable. #}
{% macro counts(lines) %}
SELECT item, CAST({{ "sum(weight)" if lines.weighted else "count(*)" }} AS BIGINT) AS count
FROM (SELECT DISTINCT basket, item{{ ", weight" if lines.weighted }} FROM {{ lines }} WHERE item IS NOT NULL) AS once
GROUP BY item
{% endmacro %}

{# The `top` items, and all that are `common`. In: counts, top, common. Out: name, count. #}
{% macro top_items(counts, top, common) %}
SELECT CAST(item AS VARCHAR) AS name, count
FROM {{ counts }}
QUALIFY row_number() OVER (ORDER BY count DESC, item) <= {{ top }} OR count >= {{ common }}
ORDER BY count DESC, item
{% endmacro %}

{# Items that differ only in case, spacing or the way their accents are stored.
   In: counts, top. Out: names, count. #}
{% macro alike(counts, top) %}
SELECT list(name ORDER BY count DESC, name) AS names, CAST(sum(count) AS BIGINT) AS count
FROM (SELECT CAST(item AS VARCHAR) AS name, count FROM {{ counts }})
GROUP BY lower(nfc_normalize(replace(replace(name, chr(160), ''), ' ', '')))
HAVING count(*) > 1
ORDER BY 2 DESC, 1
LIMIT {{ top }}
{% endmacro %}
