{# The bookkeeping of the search tree. `nodes` is (node, parent, item, twins, count, min_count), and `links` has
   the columns of links.sql. #}

{# The items as siblings below the empty set. Paired with itself, an item has its count; a fold needs none.
   In: labels, pairs (or none). Out: nodes, with position. #}
{% macro first_nodes(labels, pairs) %}
SELECT
    labels.code AS node,
    labels.code AS position,
    0 AS parent,
    labels.id AS item,
    []::INTEGER[] AS twins,
    {{ "pairs.count," if pairs }}
    labels.min_count
FROM {{ labels }} AS labels
{% if pairs %}
JOIN {{ pairs }} AS pairs ON pairs.node = labels.code AND pairs.partner = labels.code
WHERE pairs.count >= labels.min_count
{% endif %}
{% endmacro %}

{# Twins are siblings with the same baskets. They are in the same closed sets, so the first stands for all of
   them from here on, as in CHARM (Zaki and Hsiao, 2002).
   In: pairs, nodes. Out: nodes. #}
{% macro merge_twins(pairs, nodes) %}
WITH later AS (
    SELECT partners.node, min(pairs.node) AS first
    FROM {{ pairs }} AS pairs
    JOIN {{ nodes }} AS nodes ON nodes.node = pairs.node AND nodes.count = pairs.count
    JOIN {{ nodes }} AS partners ON partners.node = pairs.partner AND partners.count = pairs.count
    WHERE pairs.node < pairs.partner
    GROUP BY partners.node
)

SELECT node, parent, item, list_concat(twins, merged.items) AS twins, count, min_count
FROM {{ nodes }}
LEFT JOIN (
    SELECT first AS node, flatten(list(list_append(twins, item))) AS items
    FROM later JOIN {{ nodes }} USING (node)
    GROUP BY first
) AS merged USING (node)
ANTI JOIN later USING (node)
{% endmacro %}

{# Siblings that are frequent all together have no other maximal set, so they become one node.
   In: families (node, siblings, count), nodes. Out: nodes. #}
{% macro merge_families(families, nodes) %}
WITH whole AS (
    SELECT parent, min(node) AS node, count(*) AS siblings, max(min_count) AS min_count FROM {{ nodes }} GROUP BY parent
),

frequent AS (
    SELECT parent, node, count FROM whole JOIN {{ families }} USING (node, siblings) WHERE count >= min_count
),

merged AS (
    SELECT frequent.node, parent, flatten(list(list_append(twins, item))) AS items, frequent.count, min_count
    FROM {{ nodes }}
    JOIN frequent USING (parent)
    GROUP BY ALL
)

SELECT node, parent, item, twins, count, min_count FROM {{ nodes }} ANTI JOIN frequent USING (parent)
UNION ALL
SELECT node, parent, items[1], items[2:], count, min_count FROM merged
{% endmacro %}

{# What the cost model knows of each problem that is left. A slot's share is the part of the problem's baskets
   that hold it, kept below 1. `entropy` is the information in a projected basket, were its slots independent.
   In: links, nodes. Out: the columns of `costs.Problems`. #}
{% macro problems(links, nodes) %}
WITH shares AS (
    SELECT
        links.parent,
        links.partner,
        nodes.count,
        links.min_count,
        least(links.count, nodes.count - 0.5) / nodes.count AS share
    FROM {{ links }} AS links
    JOIN {{ nodes }} AS nodes ON nodes.node = links.parent
    WHERE slot IS NOT NULL
)

SELECT
    parent AS id,
    max(count)::DOUBLE AS baskets,
    max(min_count)::DOUBLE AS min_count,
    count(*)::DOUBLE AS slots,
    min(partner)::DOUBLE AS rarest_partner,
    avg(share) AS density,
    avg(ln(share)) AS log_share,
    stddev_pop(ln(share)) AS log_spread,
    -sum(share * log2(share) + (1 - share) * log2(1 - share)) AS entropy
FROM shares
GROUP BY parent
ORDER BY parent
{% endmacro %}

{# The same for the whole search, as one problem. In: labels, baskets. Out: the columns of `costs.Problems`. #}
{% macro first_problem(labels, baskets) %}
{% set links = "(SELECT 0 AS parent, code AS partner, code AS slot, lines AS count, min_count FROM %s)" %}
{{ problems(links % labels, "(SELECT 0 AS node, %d AS count)" % baskets) }}
{% endmacro %}

{# How many nodes the next level has, and how many pairs of siblings. In: links. Out: nodes, candidates. #}
{% macro candidates(links) %}
SELECT coalesce(sum(size), 0)::BIGINT AS nodes, coalesce(sum(size * (size - 1) // 2), 0)::BIGINT AS candidates
FROM (SELECT count(*) AS size FROM {{ links }} WHERE slot IS NOT NULL GROUP BY parent)
{% endmacro %}

{# The slots of some problems, as the nodes of the next level: the `listed` ones, or one of several slices.
   `position` is a slot's bit in a fold; from the code `head` up, baskets have such bits already.
   In: links, listed (problem; or none), head, slices, slice. Out: nodes, with partner and position. #}
{% macro slots(links, listed, head, slices, slice) %}
SELECT
    {% if listed %}
    (row_number() OVER (ORDER BY slot) - 1)::INTEGER AS node,
    ({{ "slot - min(slot) OVER (PARTITION BY parent)" if head is none else "partner - (%d)" % head }})::INTEGER AS position,
    {% else %}
    slot AS node,
    {% endif %}
    * EXCLUDE (slot, is_perfect)
FROM {{ links }}
WHERE slot IS NOT NULL
    AND {{ "parent IN (FROM %s)" % listed if listed else "hash(parent) %% %d = %d" % (slices, slice) }}
{% endmacro %}
