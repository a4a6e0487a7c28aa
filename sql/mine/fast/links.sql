{# Sorts out the frequent pairs of siblings. A link adds the partner's item to the parent's itemset.
     is_perfect  the partner is in all the parent's baskets, so the search need not branch on it
     slot        numbers the links that may grow, which are the nodes of the next level
   A link grows by a sibling. Where the parent has up to `crowd` links, the partners of the two must
   be a frequent pair as well.
   With `apart`, two items of one category have no link, so no set below has both. A cube of frequent sets
   stands for any choice of its perfect items, so each of those must be the only link of its category.
   If `sided`, the pairs are the first ones of sides.sql. None is perfect, as each must have a slot to be crossed by.
   In: pairs (node, partner, count), nodes, kind, closing, apart (or none), sided, grows, crowd, order.
   Out: parent, partner, item, any twins or crosses, count, min_count, is_perfect, slot. #}
{% from "mine/apart.sql" import first_categories %}
WITH linked AS (
    SELECT
        pairs.node AS parent,
        pairs.partner,
        partners.item,
        {{ "partners.twins," if closing }}
        {{ "pairs.crosses," if sided }}
        pairs.count,
        nodes.min_count,
        {% if apart and kind == "frequent" %}
        count(*) OVER (PARTITION BY pairs.node, other.category) = 1 AND
        {% endif %}
        {{ "false" if sided else "pairs.count = nodes.count" }} AS is_perfect
    FROM {{ pairs }} AS pairs
    JOIN {{ nodes }} AS nodes ON nodes.node = pairs.node
    JOIN {{ nodes }} AS partners ON partners.node = pairs.partner
    {% if apart %}
    JOIN {{ first_categories(apart) }} AS own ON own.item = nodes.item
    JOIN {{ first_categories(apart) }} AS other ON other.item = partners.item AND other.category <> own.category
    {% endif %}
    WHERE pairs.node < pairs.partner AND pairs.count >= nodes.min_count
),

families AS (
    SELECT parent, count(*) AS size FROM linked WHERE NOT is_perfect GROUP BY parent HAVING size > 1 AND {{ grows }}
){% if crowd %},

tested AS (
    SELECT parent, partner FROM linked JOIN families USING (parent) WHERE size <= {{ crowd }} AND NOT is_perfect
),

corners AS (
    SELECT DISTINCT early.parent, unnest([early.partner, late.partner]) AS partner
    FROM tested AS early
    JOIN tested AS late ON late.parent = early.parent AND late.partner > early.partner
    SEMI JOIN {{ db.small(pairs) }} AS pairs ON pairs.node = early.partner AND pairs.partner = late.partner
)
{% endif %}

SELECT
    * EXCLUDE (grows),
    CASE WHEN grows THEN row_number() OVER (ORDER BY NOT grows, parent, {{ "NOT crosses, " if sided }}{{ order }}) - 1 END::INTEGER AS slot
FROM (
    SELECT
        linked.*,
        size IS NOT NULL AND NOT is_perfect
            {{ "AND (size > %d OR corners.parent IS NOT NULL)" % crowd if crowd }} AS grows
    FROM linked
    LEFT JOIN families USING (parent)
    {{ "LEFT JOIN corners USING (parent, partner)" if crowd }}
)
