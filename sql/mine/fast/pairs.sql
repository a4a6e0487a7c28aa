{# The two ways to walk over pairs of siblings, and the step from a pair to its slot. #}

{# Whether a number falls in one of some shares. PostgreSQL would expect `=` to keep hardly any rows. #}
{% macro in_share(number, share, shares) %}
{{ number }} % {{ shares }} NOT IN ({{ range(shares) | reject("eq", share) | join(", ") }})
{%- endmacro %}

{# The caller's query for each of some shares of a table, as one UNION ALL. A problem's rows stay together, so a
   share needs nothing of the others. `problem` is SQL over the table. #}
{% macro in_shares(table, problem, shares) %}
{% for share in range(shares) if shares > 1 %}
{{ "UNION ALL" if share }}
SELECT * FROM (
{{ caller("(SELECT * FROM %s WHERE %s)" % (table, in_share(problem, share, shares))) }}
) AS share
{% else %}{{ caller(table) }}{% endfor %}
{% endmacro %}

{# For each block of some `rows` of bitmaps, how many baskets hold two siblings: (node, partner, count). #}
{% macro on_bitmaps(bitmaps, order, rows=bitmaps.table) %}
SELECT a.code AS node, b.code AS partner, {{ db.common_bits("a", "b", bitmaps.words) }}{{ " * a.weight" if bitmaps.weighted }} AS count
FROM {{ db.comparable(db.spread(rows), bitmaps.words) }} AS a
JOIN {{ db.comparable(rows, bitmaps.words) }} AS b ON b.family = a.family AND a.code {{ order }} b.code
    {{ "AND b.block = a.block" if bitmaps.blocks > 1 }}
{%- endmacro %}

{# The pairs in a level's baskets for a range of nodes, each with itself too: (node, partner, base,
   count). `base` and `wanted` are SQL over the node. The long baskets come by blocks. #}
{% macro in_baskets(level, stripe, base, wanted="true", singles_only=false) %}
{% set in_stripe = "node BETWEEN %d AND %d" % (stripe[0], stripe[-1]) if stripe | length < level.nodes else "true" %}
{% set in_stripe = in_share("node", stripe.start, stripe.step) if stripe.step > 1 else in_stripe %}
{% set weight = ", weight" if level.lists.weighted else "" %}
{# A share is one process's work. This idle ORDER BY keeps a planner from giving its two halves to two. #}
{% set is_fenced = level.long and stripe.step > 1 %}
{{ "(SELECT * FROM " if is_fenced }}(
    SELECT node, partner, base, {{ "weight" if weight else "1" }} AS count
    FROM (
        SELECT node, base, {{ "node" if singles_only else db.explode(db.tail("members", "node")) }} AS partner{{ weight }}
        FROM (
            SELECT *, {{ base }} AS base
            FROM (
                SELECT {{ db.explode("members") }} AS node, members{{ weight }}
                FROM {{ db.spread(level.table) if in_stripe == "true" else level.table }} AS baskets
                {{ "WHERE cardinality(members) < %d" % level.cut if level.cut }}
            ) AS lines
            {# Where baskets are long, it pays to keep a node's counts in the cache while its lines go by. #}
            WHERE {{ in_stripe }} AND {{ wanted }}{{ " ORDER BY node" if is_fenced }}{{ db.once() }}
        ) AS lines
    ) AS pairs
    WHERE node <= partner
    {% if level.long %}

    UNION ALL

    SELECT {{ db.compact("node", level.nodes) }}, {{ db.compact("partner", level.nodes) }}, {{ base }}, count
    FROM ({{ on_bitmaps(level.long, "<=") }}) AS pairs
    WHERE {{ in_stripe }}
    {% endif %}
) AS pairs{{ " ORDER BY 0 + 0) AS pairs" if is_fenced }}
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
            SELECT high, {{ db.explode(db.tail("members", "parent", past=true)) }} AS partner, parent, {{ carried | join(", ") }}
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
