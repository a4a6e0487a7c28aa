{# From the lines of customers to those of visits. `carried` lists any weight and group_value. #}

{# The days that the lines cover. In: lines. Out: first_day, last_day, last_date, undated. Portable. #}
{% macro period(lines) %}
SELECT
    {{ db.day_number("min(time)") }} AS first_day,
    {{ db.day_number("max(time)") }} AS last_day,
    {{ db.text("CAST(max(time) AS DATE)") }} AS last_date,
    count(*) - count(time) AS undated
FROM {{ lines }}
{% endmacro %}

{# Numbers the customers. In: lines. Out: basket, customer. Portable. #}
{% macro customers(lines) %}
SELECT basket, CAST(row_number() OVER (ORDER BY basket) AS BIGINT) AS customer FROM {{ lines }} GROUP BY basket
{% endmacro %}

{# Each dated line with its visit, once for each node that its item counts for.
   In: lines, customers, codes, paths (code, node), first_day, span, carried.
   Out: visit, node (NULL for no item), those carried. Portable. #}
{% macro lines(lines, customers, codes, paths, first_day, span, carried) %}
SELECT
    customers.customer * {{ span }} + ({{ db.day_number("lines.time") }} - ({{ first_day }})) AS visit,
    nodes.node{% for name in carried %}, lines.{{ name }}{% endfor %}

FROM {{ lines }} AS lines
JOIN {{ customers }} AS customers ON customers.basket = lines.basket
LEFT JOIN (
    SELECT codes.item, paths.node FROM {{ codes }} AS codes JOIN {{ paths }} AS paths ON paths.code = codes.code
) AS nodes ON nodes.item = lines.item
WHERE lines.time IS NOT NULL
{% endmacro %}

{# Each visit once. In: lines (visit, those carried), carried. Out: the same columns. Portable. #}
{% macro visits(lines, carried) %}SELECT DISTINCT {{ (["visit"] + carried) | join(", ") }} FROM {{ lines }}{% endmacro %}
