{# Small queries on baskets that are packed as lists. #}

{# The baskets of `cut` items or more. In: baskets (members), cut. Out: their columns. Portable. #}
{% macro long_baskets(baskets, cut) %}SELECT * FROM {{ baskets }} WHERE cardinality(members) >= {{ cut }}{% endmacro %}

{# Where a table's row ids begin and end, which is far above 0 in a transaction. In: table. Out: first, stop. #}
{% macro row_ids(table) %}SELECT min(rowid) AS first, max(rowid) + 1 AS stop FROM {{ table }}{% endmacro %}

{# Whether some basket has an item twice. Bitmaps then have fewer bits than their baskets have lines, and in a
   list the item paired with itself outnumbers its lines.
   In: level (a `ListLevel`), pairs, labels. Out: found. #}
{% macro repeats(level, pairs, labels) %}
SELECT
    count(*) > 0
    {% if level.long %}
    OR {{ level.lists.shape.split(level.cut)[1].lines }} <> (
        SELECT sum({% for w in range(level.long.words) %}{{ db.popcount("w%d" % w) }} + {% endfor %}0) FROM {{ level.long.table }}
    )
    {% endif %}
    AS found
FROM {{ pairs }} AS pairs
JOIN {{ labels }} AS labels ON labels.code = pairs.node
WHERE pairs.partner = pairs.node AND pairs.count <> labels.lines
{% endmacro %}
