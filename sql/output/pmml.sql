{# The Item, Itemset and AssociationRule elements of a PMML model, in the order that it wants them. An itemset
   comes as a rule with no consequent. A lift, or a side's support, is left out where it is not known.
   In: rows, columns (as named below). Out: part (1 to 3), line. #}
{% import 'output/cells.sql' as cells %}
{% set antecedent, consequent, left_support, right_support, support, confidence, lift, position = columns %}
WITH itemsets AS MATERIALIZED (
    SELECT items, min(support) AS support, row_number() OVER (ORDER BY min(place)) AS id
    FROM (
        SELECT {{ antecedent }}, {{ left_support }}, 2 * {{ position }} FROM {{ rows }}
        UNION ALL
        SELECT {{ consequent }}, {{ right_support }}, 2 * {{ position }} + 1 FROM {{ rows }}
    ) AS sides (items, support, place)
    WHERE items IS NOT NULL
    GROUP BY items
),
members AS MATERIALIZED (
    SELECT id AS itemset, unnest(items) AS item FROM itemsets
),
items AS MATERIALIZED (
    SELECT item, row_number() OVER (ORDER BY item) AS id FROM members GROUP BY item
),
contents AS (
    SELECT itemset, list_sort(list(id)) AS ids FROM members JOIN items USING (item) GROUP BY itemset
),
elements (part, id, line) AS (
    {# A parser turns a tab or line break in an attribute into a space, unless it is a reference. #}
    SELECT 1, id, concat(
        '<Item id="', id, '" value="',
        replace(replace(replace({{ cells.xml('CAST(item AS VARCHAR)') }},
            chr(9), '&#9;'), chr(10), '&#10;'), chr(13), '&#13;'),
        '"/>')
    FROM items
    UNION ALL
    SELECT 2, id, concat(
        '<Itemset id="', id, '"', ' support="' || support || '"', ' numberOfItems="', len(items), '">',
        '<ItemRef itemRef="' || array_to_string(ids, '"/><ItemRef itemRef="') || '"/>',
        '</Itemset>')
    FROM itemsets LEFT JOIN contents ON itemset = id
    UNION ALL
    SELECT 3, {{ position }}, concat(
        '<AssociationRule id="', {{ position }}, '" antecedent="', lhs.id, '" consequent="', rhs.id,
        '" support="', {{ support }}, '" confidence="', {{ confidence }}, '"',
        ' lift="' || {{ lift }} || '"', '/>')
    FROM {{ rows }}
    JOIN itemsets AS lhs ON lhs.items = {{ antecedent }}
    JOIN itemsets AS rhs ON rhs.items = {{ consequent }}
)
SELECT part, line || chr(10) AS line FROM elements ORDER BY part, id
