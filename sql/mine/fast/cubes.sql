{# A cube is the itemset `chosen` with any subset of `perfect`, all with one count. `turn` and `node` name it for
   the search below it. For closed.sql, `steps` has a key for each item that was chosen outside a fold, taken
   together with its twins. #}

{# An empty table of cubes, or the cube of the empty set. In: root. Out: cubes. #}
{% macro no_cubes(root) %}
SELECT
    0 AS turn,
    0 AS node,
    0::BIGINT AS count,
    []::INTEGER[] AS chosen,
    []::INTEGER[] AS perfect,
    []::UBIGINT[] AS steps
{{ "LIMIT 0" if not root }}
{% endmacro %}

{# How many cubes have each shape. In: cubes. Out: chosen, perfect, cubes. #}
{% macro shapes(cubes) %}
SELECT len(chosen) AS chosen, len(perfect) AS perfect, count(*) AS cubes
FROM {{ cubes }}
GROUP BY ALL
{% endmacro %}

{# The smallest or the largest itemset of each cube. After a single fold, `chosen` is that, in order.
   In: cubes, was_split, largest. Out: items, count. #}
{% macro corners(cubes, was_split, largest) %}
{% if was_split %}
SELECT list_sort({{ "chosen || perfect" if largest else "chosen" }}) AS items, count
{% else %}
SELECT chosen AS items, count
{% endif %}
FROM {{ cubes }}
{% endmacro %}
