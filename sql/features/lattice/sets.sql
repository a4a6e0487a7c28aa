{# The queries of a lattice. `sets` is always (items, count). #}
{% from "bases/graph/lists.sql" import CLOSED_ORDER %}

{# Closed sets in the order of their ids. In: sets. Out: sets. #}
{% macro ordered(sets) %}SELECT items, count::BIGINT AS count FROM {{ sets }} ORDER BY {{ CLOSED_ORDER }}{% endmacro %}

{# A text with the collation of a column. In: text, table, column, type. Out: code, item. Portable. #}
{% macro sample(text, table, column, type) %}
SELECT 1 AS code, {{ db.collated("'%s'" % text, column, type) }} AS item
FROM {{ table }}
WHERE {{ column }} IS NOT NULL
LIMIT 1
{% endmacro %}

{# The items in use. In: sets. Out: item. #}
{% macro items(sets) %}SELECT DISTINCT unnest(items) AS item FROM {{ sets }}{% endmacro %}

{# Sets with ids in place of their items. In: sets, labels. Out: sets. #}
{% macro numbered(sets, labels) %}
SELECT list_sort(list(labels.id)) AS items, any_value(lines.count) AS count
FROM (SELECT rowid AS set, count, unnest(items) AS item FROM {{ sets }}) AS lines
JOIN {{ labels }} AS labels USING (item)
GROUP BY lines.set
{% endmacro %}

{# The closed sets at either end of a rule of a basis, and its residue. In: rules, residue. Out: sets. #}
{% macro rebuilt(rules, residue) %}
SELECT antecedent AS items, antecedent_count AS count FROM {{ rules }} WHERE len(antecedent) > 0
UNION
SELECT list_sort(antecedent || consequent), count FROM {{ rules }}
UNION
SELECT items, count FROM {{ residue }}
{% endmacro %}

{# Covers as users get them. In: covers. Out: subset, superset, confidence. #}
{% macro edges(covers) %}
SELECT source AS subset, target AS superset, count / source_count AS confidence FROM {{ covers }} ORDER BY 1, 2
{% endmacro %}

{# Rules in an order that is always the same. In: rules. Out: rules. #}
{% macro general_first(rules) %}FROM {{ rules }} ORDER BY len(antecedent), antecedent{% endmacro %}
