{# The lines of the baskets that are not set aside. In: lines, held_out (basket). Out: lines. Portable. #}
{% macro training(lines, held_out) %}
SELECT lines.*
FROM {{ lines }} AS lines
WHERE NOT EXISTS (SELECT 1 FROM {{ held_out }} AS held_out WHERE held_out.basket = lines.basket)
{% endmacro %}

{# Whether a rule may offer each item, or its category.
   In: nodes, categories, bit (that of consequents in the mask, or none). Out: code, may_offer, any category. #}
{% macro items(nodes, categories, bit) %}
SELECT paths.code, {{ "mask & %d <> 0" % bit if bit else "true" }} AS may_offer{{ ", labels.item AS category" if categories }}
FROM {{ nodes.paths }} AS paths
JOIN {{ nodes.labels }} AS labels ON labels.id = paths.node
{% endmacro %}

{# Lines with those columns. In: lines, codes, items, categories, grouped. Out: lines with may_offer. Portable. #}
{% macro lines(lines, codes, items, categories, grouped) %}
SELECT
    lines.basket,
    {{ "items.category" if categories else "lines.item" }} AS item,
    items.may_offer{{ ", lines.weight" if lines.weighted }}{{ ", lines.group_value" if grouped }}
FROM {{ lines }} AS lines
JOIN {{ codes }} AS codes ON codes.item = lines.item
JOIN {{ items }} AS items ON items.code = codes.code
{% endmacro %}

{# The test baskets without their hidden items. In: trials. Out: lines. Portable. #}
{% macro carts(trials) %}SELECT basket, item, weight, group_value FROM {{ trials }} WHERE NOT is_hidden{% endmacro %}

{# When the baskets set aside begin. In: held_out (time). Out: start, undated. Portable. #}
{% macro start(held_out) %}SELECT min(time) AS start, count(*) - count(time) AS undated FROM {{ held_out }}{% endmacro %}

{# How many independent carts the test is worth (Kish, 1965): the copies of a weighted basket hit or miss together.
   In: trials. Out: carts. Portable. #}
{% macro worth(trials) %}
SELECT power(sum(weight), 2) / sum(weight * weight) AS carts
FROM (SELECT {{ db.double("weight") }} AS weight FROM {{ trials }} WHERE is_hidden) AS carts
{% endmacro %}
