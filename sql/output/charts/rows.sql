{# The small queries of the charts. #}

{# A result with its items and groups as text. In: rows, columns, types. Out: the same columns. #}
{% macro cast(rows, columns, types) %}
SELECT {% for column in columns %}CAST({{ column }} AS {{ types[loop.index0] }}), {% endfor %}FROM {{ rows }}
{% endmacro %}

{# The commonest itemsets. Single items would crowd out the rest, so they come only alone.
   In: sets, most. Out: items, count, support. #}
{% macro commonest(sets, most) %}
SELECT items, count, support
FROM {{ sets }}
WHERE len(items) >= (SELECT least(2, max(len(items))) FROM {{ sets }})
ORDER BY count DESC, position
LIMIT {{ most }}
{% endmacro %}

{# The dot that stands for each rule, in the rules' order. In: cells (of grid_cells.sql). Out: mark. #}
{% macro marks(cells) %}SELECT mark FROM {{ cells }} ORDER BY position{% endmacro %}
