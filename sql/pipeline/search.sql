{# The queries around an algorithm's run. `sets` is always (items, count), and an anchor is a bit of the masks. #}
{% from "pipeline/labels.sql" import ancestors %}
{% from "rules/masks.sql" import hold, those %}

{# A lattice's sets at a higher threshold. In: sets, count. Out: sets. #}
{% macro at_least(sets, count) %}FROM {{ sets }} WHERE count >= {{ count }}{% endmacro %}

{# The items that can be frequent in their group and, if `allowed_only`, may stand in a row.
   In: labels, counts (group_id, min_count), allowed_only. Out: the labels. #}
{% macro wanted(labels, counts, allowed_only) %}
SELECT labels.* REPLACE (counts.min_count AS min_count)
FROM {{ labels }} AS labels
JOIN {{ counts }} AS counts USING (group_id)
WHERE labels.lines >= counts.min_count{{ " AND mask & 3 <> 0" if allowed_only }}
{% endmacro %}

{# The size of each anchor, smallest first. In: wanted, bits. Out: bit, lines, nodes. #}
{% macro anchors(wanted, bits) %}
SELECT bit, coalesce(sum(lines), 0)::BIGINT AS lines, count(DISTINCT node) AS nodes
FROM unnest({{ bits }}) AS classes (bit)
LEFT JOIN {{ wanted }} ON mask & bit <> 0
GROUP BY bit
ORDER BY 2, bit
{% endmacro %}

{# The items of one run: all, or those with this threshold.
   In: wanted, min_count, anchor. Out: code, id, min_count, is_anchor. #}
{% macro chosen_codes(wanted, min_count, anchor) %}
SELECT code, id, min_count, {{ "mask & %d <> 0" % anchor if anchor else "false" }} AS is_anchor
FROM {{ wanted }}
{% if min_count %}
WHERE min_count = {{ min_count }}
{% endif %}
{% endmacro %}

{# The same by the baskets' own items. In: codes, chosen. Out: item, id, min_count, is_anchor. Portable. #}
{% macro chosen_items(codes, chosen) %}
SELECT codes.item, chosen.id, chosen.min_count, chosen.is_anchor
FROM {{ codes }} AS codes
JOIN {{ chosen }} AS chosen ON chosen.code = codes.code
{% endmacro %}

{# The lines of the chosen items and, if `anchored`, only in the baskets that hold an anchor item.
   In: lines, items (item, is_anchor), anchored. Out: basket, item, and any weight. Portable. #}
{% macro narrow(lines, items, anchored) %}
SELECT basket, item{{ ", weight" if lines.weighted }}
FROM {{ lines }}
WHERE item IN (SELECT item FROM {{ items }})
{% if anchored %}
    AND basket IN (
        SELECT basket FROM {{ lines }} WHERE item IN (SELECT item FROM {{ items }} WHERE is_anchor)
    )
{% endif %}
{% endmacro %}

{# The sets with no item beside its own category. In: sets, labels. Out: sets. #}
{% macro unrelated(sets, labels) %}
SELECT items, count FROM {{ sets }} WHERE NOT list_has_any(items, {{ ancestors("items", labels) }})
{% endmacro %}

{# The sets with an anchor item, whose counts hold for all baskets. In: sets, labels, anchor. Out: sets. #}
{% macro with_anchor(sets, labels, anchor) %}
SELECT items, count FROM {{ sets }} WHERE {{ hold(anchor, "items", labels) }}
{% endmacro %}

{# Those sets less their anchor items, which may be a side of a rule and are not counted yet.
   In: sets, labels, anchor. Out: items. #}
{% macro without_anchor(sets, labels, anchor) %}
FROM (SELECT {{ those(anchor, 0, "items", labels) }} AS items FROM {{ sets }}) WHERE len(items) > 0
{% endmacro %}

{# A generator with an anchor item is a generator in the anchor's baskets too, or is one there once its
   only anchor item is left out. So these candidates and their subsets are enough.
   In: sets (the generators in the anchor's baskets), wanted, anchor. Out: items. #}
{% macro generator_candidates(sets, wanted, anchor) %}
WITH anchors AS (
    SELECT id, group_id FROM {{ wanted }} WHERE mask & {{ anchor }} <> 0
),

unanchored AS (
    SELECT sets.items, wanted.group_id
    FROM {{ sets }} AS sets
    JOIN {{ wanted }} AS wanted ON wanted.id = sets.items[1]
    WHERE sets.rowid NOT IN (
        SELECT set_id FROM (SELECT rowid AS set_id, unnest(items) AS id FROM {{ sets }}) SEMI JOIN anchors USING (id)
    )
)

SELECT items FROM {{ sets }}
UNION ALL
SELECT [id] FROM anchors
UNION ALL
SELECT list_sort(list_append(items, id)) FROM unanchored JOIN anchors USING (group_id)
{% endmacro %}

{# The sets that reach their group's threshold. In: sets, wanted. Out: sets. #}
{% macro frequent(sets, wanted) %}
SELECT sets.items, sets.count
FROM {{ sets }} AS sets
JOIN {{ wanted }} AS wanted ON wanted.id = sets.items[1]
WHERE sets.count >= wanted.min_count
{% endmacro %}

{# An item in every basket of its group is no generator there. In: sets, labels. Out: sets. #}
{% macro not_universal(sets, labels) %}
SELECT sets.items, sets.count
FROM {{ sets }} AS sets
JOIN {{ labels }} AS labels ON labels.id = sets.items[1]
WHERE sets.count < labels.baskets
{% endmacro %}

{# An empty table of sets. In: nothing. Out: sets. #}
{% macro no_sets() %}SELECT []::INTEGER[] AS items, 0::BIGINT AS count WHERE false{% endmacro %}
