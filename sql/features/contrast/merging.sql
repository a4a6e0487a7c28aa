{# The ids that labels hide, and that could not be taken for a name. In: names (item_id, label). Out: word. #}
{% macro hidden_ids(names) %}
SELECT {{ db.plain("item_id") }} AS word FROM {{ names }} EXCEPT SELECT label FROM {{ names }}
{% endmacro %}

{# The rules of both sides. Items of two types become text, which sorts differently.
   In: before, after. Out: position, their columns, is_before. #}
{% macro either(before, after) %}
SELECT row_number() OVER () AS position, *
FROM (SELECT *, true AS is_before FROM {{ before }} UNION ALL SELECT *, false FROM {{ after }})
{% endmacro %}

{# Gives one id to the groups that are equal. In: groups, paths (code, node). Out: id, group_value. #}
{% macro groups(groups, paths) %}
SELECT CASE WHEN code IS NULL THEN id ELSE min(id) OVER (PARTITION BY code) END AS id, group_value
FROM {{ groups }}
LEFT JOIN {{ paths }} ON node = id
{% endmacro %}
