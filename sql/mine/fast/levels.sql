{# Small queries on baskets that are packed as lists. #}

{# The baskets of `cut` items or more. In: baskets (members), cut. Out: their columns. Portable. #}
{% macro long_baskets(baskets, cut) %}SELECT * FROM {{ baskets }} WHERE cardinality(members) >= {{ cut }}{% endmacro %}

{# Where a table's row ids begin and end, which is far above 0 in a transaction. In: table. Out: first, stop. #}
{% macro row_ids(table) %}SELECT min(rowid) AS first, max(rowid) + 1 AS stop FROM {{ table }}{% endmacro %}

{# Whether some basket has an item twice. Bitmaps then have fewer bits than their baskets have lines, and in a
   list the item paired with itself outnumbers its lines.
   In: pairs, labels, long (bitmaps, or none), long_lines. Out: found. #}
{% macro repeats(pairs, labels, long, long_lines) %}
SELECT
    count(*) > 0
    {% if long %}
    OR {{ long_lines }} <> (
        SELECT sum({% for w in range(long.words) %}{{ db.popcount("w%d" % w) }} + {% endfor %}0) FROM {{ long.table }}
    )
    {% endif %}
    AS found
FROM {{ pairs }} AS pairs
JOIN {{ labels }} AS labels ON labels.code = pairs.node
WHERE pairs.partner = pairs.node AND pairs.count <> labels.lines
{% endmacro %}
