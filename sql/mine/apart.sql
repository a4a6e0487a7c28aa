{# Keeps the items of a set in different categories. `apart` is (id, categories), with ids from 1. #}

{# The sets in which no two items share a category. In: sets (items), apart. Out: their columns. #}
{% macro sets_apart(sets, apart) %}
{% set categories = "flatten(list_select((SELECT list(categories ORDER BY id) FROM %s), items))" % apart %}
SELECT * EXCLUDE (categories)
FROM (SELECT *, {{ categories }} AS categories FROM {{ sets }})
WHERE list_unique(categories) = len(categories)
{% endmacro %}

{# One category for each item, to prune by: (item, category). An item that has none gets its own. #}
{% macro first_categories(apart) %}
(SELECT id AS item, coalesce(categories[1], -id) AS category FROM {{ apart }})
{%- endmacro %}
