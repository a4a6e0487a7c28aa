{# From the items and groups of some rules to their ids. `paths` always gives the id, as `node`, of a `code`. #}

{# The set behind each count of a rule. `group_ids` has the id of its group, if any, which is below all items'. #}
{% set ITEMSETS = {
    "count": "group_ids || list_sort(list_distinct(antecedent || consequent))",
    "antecedent_count": "group_ids || antecedent",
    "consequent_count": "group_ids || consequent",
    "baskets": "group_ids",
} %}

{# The items on one side of each rule, as (position, item, item_id). #}
{% macro members(rules, side, with_ids) %}
SELECT position, unnest({{ side }}) AS item, {{ "unnest(%s_ids)" % side if with_ids else "NULL" }} AS item_id FROM {{ rules }}
{%- endmacro %}

{# The items of some rules, each once, with the word to look it up by: if `by_id`, any id that it has.
   In: rules (position, the sides), with_ids, by_id. Out: item, item_id, is_id, word. #}
{% macro words(rules, with_ids, by_id) %}
SELECT
    *,
    {{ by_id }} AND item_id IS NOT NULL AS is_id,
    CASE WHEN is_id THEN {{ db.plain("item_id") }} ELSE {{ db.plain("item") }} END AS word
FROM (
    SELECT DISTINCT item, item_id
    FROM ({{ members(rules, "antecedent", with_ids) }} UNION ALL {{ members(rules, "consequent", with_ids) }})
)
{% endmacro %}

{# The words that are looked up as names. In: words. Out: word. #}
{% macro names(words) %}SELECT word FROM {{ words }} WHERE NOT is_id{% endmacro %}

{# Numbers the groups of the rules from 1. In: rules. Out: id, group_value. #}
{% macro groups(rules) %}
SELECT CAST(row_number() OVER () AS INTEGER) AS id, group_value FROM (SELECT DISTINCT group_value FROM {{ rules }})
{% endmacro %}

{# The items that no basket holds. In: vocabulary. Out: item. #}
{% macro absent(vocabulary) %}SELECT DISTINCT item FROM {{ vocabulary }} WHERE lines = 0 ORDER BY item{% endmacro %}

{# Pairs the items of the baskets with those of the rules. In: vocabulary, matches. Out: code, node. #}
{% macro paths(vocabulary, matches) %}
SELECT DISTINCT code, id AS node FROM {{ vocabulary }} JOIN {{ matches }} USING (word, is_id)
{% endmacro %}

{# The same for groups. In: groups, equal (word, code), codes (code, group_value). Out: code, node. #}
{% macro group_paths(groups, equal, codes) %}
SELECT code, id AS node FROM {{ groups }} JOIN {{ equal }} ON word = {{ db.plain("group_value") }}
UNION ALL
SELECT code, id FROM {{ groups }} AS own JOIN {{ codes }} AS codes ON own.group_value IS NULL AND codes.group_value IS NULL
{% endmacro %}

{# The id of each value of a column. Only numbers are sent to the engine, so the values keep their type.
   In: column, codes (code, that column), paths. Out: that column, id. Portable. #}
{% macro ids(column, codes, paths) %}
SELECT codes.{{ column }}, paths.node AS id FROM {{ codes }} AS codes JOIN {{ paths }} AS paths ON paths.code = codes.code
{% endmacro %}

{# The dictionary of items that are ids already, in order of rarity. In: size. Out: id, code, item, node. #}
{% macro dictionary(size) %}
SELECT range::INTEGER + 1 AS id, range::INTEGER AS code, id AS item, id AS node FROM range({{ size }})
{% endmacro %}

{# The sets behind some counts of the rules. In: rules, counts (keys of ITEMSETS). Out: items. #}
{% macro itemsets(rules, counts) %}
{% for name in counts %}
SELECT {{ ITEMSETS[name] }} AS items FROM {{ rules }}{{ " UNION" if not loop.last }}
{% endfor %}
{% endmacro %}
