{# The two ways to walk over pairs of siblings, and the step from a pair to its slot. #}

{# For each block of bitmaps, how many baskets hold two siblings: (node, partner, count). #}
{% macro on_bitmaps(bitmaps, order) %}
{% set both = [] %}
{% for w in range(bitmaps.words) %}
{% set _ = both.append("a.w%d & b.w%d" % (w, w)) %}
{% endfor %}
SELECT a.code AS node, b.code AS partner, {{ db.popcounts(both) }}{{ " * a.weight" if bitmaps.weighted }} AS count
FROM {{ db.spread(bitmaps.table) }} AS a
JOIN {{ bitmaps.table }} AS b ON b.family = a.family AND a.code {{ order }} b.code
    {{ "AND b.block = a.block" if bitmaps.blocks > 1 }}
{%- endmacro %}

{# The pairs in a level's baskets for a range of nodes, each with itself too: (node, partner, base,
   count). `base` and `wanted` are SQL over the node. The long baskets come by blocks. #}
{% macro in_baskets(level, stripe, base, wanted="true", singles_only=false) %}
{% set in_stripe = "node BETWEEN %d AND %d" % (stripe[0], stripe[-1]) if stripe | length < level.nodes else "true" %}
{% set weight = ", weight" if level.lists.weighted else "" %}
(
    SELECT node, partner, base, {{ "weight" if weight else "1" }} AS count
    FROM (
        SELECT node, base, {{ "node" if singles_only else db.explode("members") }} AS partner{{ weight }}
        FROM (
            SELECT *, {{ base }} AS base
            FROM (
                SELECT {{ db.explode("members") }} AS node, members{{ weight }}
                FROM {{ db.spread(level.table) if in_stripe == "true" else level.table }} AS baskets
                {{ "WHERE cardinality(members) < %d" % level.cut if level.cut }}
            ) AS lines
            WHERE {{ in_stripe }} AND {{ wanted }}{{ db.once() }}
        ) AS lines
    ) AS pairs
    WHERE node <= partner
    {% if level.long %}

    UNION ALL

    SELECT {{ db.compact("node", level.nodes) }}, {{ db.compact("partner", level.nodes) }}, {{ base }}, count
    FROM ({{ on_bitmaps(level.long, "<=") }}) AS pairs
    WHERE {{ in_stripe }}
    {% endif %}
) AS pairs
{%- endmacro %}

{% macro total(level) %}{{ db.total("count") if level.lists.weighted or level.long else "count(*)" }}{% endmacro %}

{# One number for a pair is `high(first) | node`. `bound` is that of the first, if it is no node. #}
{% macro high(first, nodes, bound=nodes) %}
{% set stride = 2 ** (nodes - 1).bit_length() %}
({{ db.compact(first, bound * stride) if bound * stride < 2 ** 31 else "CAST(%s AS BIGINT)" % first }} * {{ stride }})
{%- endmacro %}

{# From `lines (parent, members, ...)` to a row for each member that is a slot of the parent.
   DuckDB joins by a look-up in an array if the key is a plain column with up to 2^20 values. That
   is quicker than first testing the order of the two. #}
{% macro hits(lines, slots, nodes, carried) %}
(
    SELECT slots.node, slots.own_bit, {{ carried | join(", ") }}
    FROM (
        SELECT high | partner AS pair, {{ carried | join(", ") }}
        FROM (
            SELECT high, {{ db.explode("members") }} AS partner, parent, {{ carried | join(", ") }}
            FROM (SELECT {{ high("parent", nodes) }} AS high, * FROM {{ lines }} AS lines{{ db.once() }}) AS lines
        ) AS pairs
        {{ "WHERE parent < partner" if nodes ** 2 > 2 ** 20 }}
    ) AS pairs
    JOIN (
        SELECT
            {{ high("parent", nodes) }} | {{ db.compact("partner", nodes) }} AS pair,
            node,
            {{ db.bit("position % 63") }} AS own_bit
        FROM {{ db.small(slots) }} AS slots
    ) AS slots USING (pair)
)
{%- endmacro %}
