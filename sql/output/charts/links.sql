{# The links among the leading items: source is in a rule's antecedent, and target in its consequent. Rules rank
   by length, then by how far their support exceeds chance. An item ranks as its best rule does, and a link takes
   its figures from its best rule.
   In: rules, most_items.
   Out: source, target, lift, rules, rank, direct (its best rule has no other item), tip, all_items. #}
{% import "output/charts/words.sql" as words %}
WITH ranked AS (
    SELECT
        *,
        row_number() OVER (
            ORDER BY len(antecedent) + len(consequent), support * (1 - 1 / lift) DESC, position
        ) AS rank
    FROM {{ rules }}
    WHERE len(antecedent) > 0
),

members AS (
    SELECT rank, true AS is_source, unnest(antecedent) AS item FROM ranked
    UNION ALL
    SELECT rank, false, unnest(consequent) FROM ranked
),

{# Taking the two sides in turn keeps a link of a rule that is longer than the chart. #}
items AS (
    SELECT item, min(rank) AS best, arg_min(is_source, rank) AS was_source
    FROM members
    GROUP BY item
),

leaders AS (
    SELECT item
    FROM items
    ORDER BY best, row_number() OVER (PARTITION BY best, was_source ORDER BY item), item
    LIMIT {{ most_items }}
),

shown AS (FROM members SEMI JOIN leaders USING (item)),

links AS (
    SELECT sources.item AS source, targets.item AS target, min(rank) AS rank, count(*) AS rules
    FROM shown AS sources JOIN shown AS targets USING (rank)
    WHERE sources.is_source AND NOT targets.is_source
    GROUP BY ALL
)

SELECT
    source, target, lift, rules, rank,
    len(antecedent) + len(consequent) = 2 AS direct,
    concat_ws(
        chr(10), {{ words.rule() }}, {{ words.figures() }},
        CASE WHEN rules > 1 THEN format('The simplest of {:,} rules that link the two', rules) END
    ) AS tip,
    (SELECT count(*) FROM items) AS all_items
FROM links JOIN ranked USING (rank)
ORDER BY rank, source, target
