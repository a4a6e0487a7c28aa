{# Gives each problem its own baskets, cut down to its slots. Each of `spans` is grouped apart. In the form
   "masks" a slot is a bit, and equal baskets are merged. In "lists" the slots are in an array.
   In: level (a `ListLevel`), slots (node, position, parent, partner), spans, form, shares.
   Out: members, any weight, and for masks the problem. Portable. #}
{% from "mine/fast/pairs.sql" import high, hits, in_shares %}
{% set nodes, weighted = level.nodes, level.lists.weighted %}
{% set weight = ", weight" if weighted else "" %}
{% set stride = 2 ** (nodes - 1).bit_length() %}
{# In a span there are so few baskets that one number can name a basket with a problem. #}
{% set line = ["line"] if spans[0] else ["basket", "problem"] %}
{% set count = slots.rows %}
{% call(slots) in_shares(slots, "parent", shares) %}
WITH
{% for span in spans %}
lines_{{ loop.index }} AS (
    SELECT *, {{ "%s | parent AS line" % high("basket", nodes, span | length) if span else "parent AS problem" }}
    FROM (
        SELECT basket, {{ db.explode("members") }} AS parent, members{{ weight }}
        FROM {{ db.numbered(level.table, span) }} AS baskets
        {{ "WHERE cardinality(members) > 2" if form == "lists" }}
    ) AS lines
    WHERE parent IN (SELECT {{ db.compact("parent", nodes) }} FROM {{ db.small(slots) }} AS slots)
),
{% endfor %}

projected AS (
    {% for span in spans %}
    SELECT
        {{ "line & %d AS problem" % (stride - 1) if span else "problem" }},
        {{ "bit_or(own_bit)" if form == "masks" else db.collect_members(db.compact("node", count)) }} AS members
        {{- ", max(weight) AS weight" if weighted }}
    FROM {{ hits("lines_%d" % loop.index, slots, nodes, line + ["weight"] * weighted) }} AS hits
    GROUP BY {{ line | join(", ") }}
    {{ "HAVING count(*) > 1" if form == "lists" }}
    {{ "UNION ALL" if not loop.last }}
    {% endfor %}
)

{% if form == "masks" %}
SELECT problem, members, {{ db.total("weight") if weighted else "count(*)" }} AS weight
FROM projected
GROUP BY problem, members
{% else %}
{# The sort lets DuckDB work on the spans at once. #}
SELECT members{{ weight }} FROM projected{{ " ORDER BY problem" if spans[0] }}
{% endif %}
{% endcall %}
