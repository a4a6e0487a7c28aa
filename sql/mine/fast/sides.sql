{# Keeps the search away from the sets whose items are all on one side. `sides` is (id, is_right).

   A wanted set has a first item, and among the rest one of the other side. So the links of a first item that
   cross to the other side get the first slots, and only these may be the second item. Whatever lies below has both
   sides, and is searched as usual. #}

{# The pairs of items that cross, and if the search `grows`, those that can both pair with one of the other side.
   In: pairs (node, partner, count), nodes, sides, grows. Out: pairs, with crosses. #}
{% macro first_pairs(pairs, nodes, sides, grows) %}
WITH placed AS (
    SELECT nodes.node, is_right FROM {{ nodes }} AS nodes JOIN {{ sides }} AS sides ON sides.id = nodes.item
),

marked AS (
    SELECT pairs.*, own.is_right <> other.is_right AS crosses
    FROM {{ pairs }} AS pairs
    JOIN placed AS own ON own.node = pairs.node
    JOIN placed AS other ON other.node = pairs.partner
),

crossing AS (
    SELECT node, partner FROM marked WHERE crosses
    UNION ALL
    SELECT partner, node FROM marked WHERE crosses
),

corners AS (
    SELECT first.node, third.partner
    FROM crossing AS first
    JOIN crossing AS third ON third.node = first.partner AND third.partner > first.node
    WHERE first.node < first.partner AND {{ grows }}
)

FROM marked WHERE crosses
UNION ALL
FROM marked SEMI JOIN corners USING (node, partner)
{% endmacro %}

{# The pairs of slots whose first one crosses. In: pairs, nodes (with crosses). Out: pairs. #}
{% macro second_pairs(pairs, nodes) %}
FROM {{ pairs }} WHERE node IN (SELECT node FROM {{ nodes }} WHERE crosses)
{% endmacro %}
