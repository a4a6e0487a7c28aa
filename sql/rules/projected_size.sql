{# A lower bound of the number of rules. If one item alone is a confident antecedent for an
   itemset, so is every subset with that item. Short itemsets add too little to matter.
   With `sides`, only the items that may stand on either side give a choice.
   In: sets (items, count), sides (or none), min_confidence. Out: length, strong (how many such items), itemsets. #}
{% from "rules/masks.sql" import hold, those %}
WITH choices AS {{ "MATERIALIZED " if sides }}(
    SELECT rowid AS id, {{ those(3, 3, "items", sides.labels) if sides else "items" }} AS free, count
    FROM {{ sets }}
    WHERE len(items) >= 8{{ " AND " ~ hold(sides.required, "items", sides.labels) if sides }}
),

lines AS (
    SELECT id, len(free) AS length, count, unnest(free) AS item FROM choices
),

tallied AS (
    SELECT any_value(lines.length) AS length, count(*) AS strong
    FROM lines
    JOIN (SELECT items[1] AS item, count FROM {{ sets }} WHERE len(items) = 1) AS singles USING (item)
    WHERE lines.count >= {{ min_confidence }} * singles.count
    GROUP BY lines.id
)

SELECT length, strong, count(*) AS itemsets FROM tallied GROUP BY ALL
