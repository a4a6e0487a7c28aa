{# What categories and groups add to the making of rules. `rules` has the columns of rules/assemble.sql. #}
{% from "pipeline/labels.sql" import ancestors %}

{# Closed sets without the categories of their own items, which leaves their counts as they are.
   In: sets, labels. Out: items, count. #}
{% macro sets_less_ancestors(sets, labels) %}
SELECT list_filter(items, lambda id: NOT list_contains(implied, id)) AS items, count
FROM (SELECT *, {{ ancestors("items", labels) }} AS implied FROM {{ sets }})
{% endmacro %}

{# Each item of some sets, as a set of its own. In: sets. Out: items. #}
{% macro singles(sets) %}SELECT [id] AS items FROM (SELECT DISTINCT unnest(items) AS id FROM {{ sets }}){% endmacro %}

{# A lattice's labels have the items' exact counts. In: labels. Out: items, count. #}
{% macro lattice_singles(labels) %}SELECT [id] AS items, lines AS count FROM {{ labels }}{% endmacro %}

{# Rules without what the taxonomy implies. Their consequents must be counted again.
   In: rules, labels. Out: rules. #}
{% macro rules_less_ancestors(rules, labels) %}
WITH stripped AS (
    SELECT
        list_filter(antecedent, lambda id: NOT list_contains(on_left, id)) AS antecedent,
        list_filter(consequent, lambda id: NOT list_contains(on_left || on_right, id)) AS consequent,
        count,
        antecedent_count,
        consequent_count
    FROM (
        SELECT
            *,
            {{ ancestors("antecedent", labels) }} AS on_left,
            {{ ancestors("consequent", labels) }} AS on_right
        FROM {{ rules }}
    )
)

SELECT DISTINCT ON (antecedent, consequent) * FROM stripped WHERE len(consequent) > 0
{% endmacro %}

{# Rules with those counts. In: rules, counted (items, count). Out: rules. #}
{% macro recounted(rules, counted) %}
SELECT rules.* REPLACE (counted.count AS consequent_count)
FROM {{ rules }} AS rules
JOIN {{ counted }} AS counted ON counted.items = rules.consequent
{% endmacro %}

{# Sets with their groups, in the order of these. In: sets, labels. Out: items, count, group_id, baskets. #}
{% macro with_groups(sets, labels) %}
SELECT sets.items, sets.count, labels.group_id, labels.baskets
FROM {{ sets }} AS sets
JOIN {{ labels }} AS labels ON labels.id = sets.items[1]
ORDER BY labels.group_id
{% endmacro %}

{# The groups that have sets. In: sets. Out: group_id, baskets. #}
{% macro groups(sets) %}SELECT DISTINCT group_id, baskets FROM {{ sets }} ORDER BY group_id{% endmacro %}

{# The sets of one group. In: sets, group_id. Out: items, count. #}
{% macro of_group(sets, group_id) %}SELECT items, count FROM {{ sets }} WHERE group_id = {{ group_id }}{% endmacro %}

{# An empty table of rules. In: nothing. Out: rules. #}
{% macro no_rules() %}
SELECT
    []::INTEGER[] AS antecedent,
    []::INTEGER[] AS consequent,
    0::BIGINT AS count,
    0::BIGINT AS antecedent_count,
    0::BIGINT AS consequent_count
WHERE false
{% endmacro %}
