{# A lower bound of the number of rules. If one item alone is a confident antecedent for an
   itemset, so is every subset with that item. Short itemsets add too little to matter.
   sets (items, count) -> (length, strong, itemsets) #}
WITH lines AS (
    SELECT rowid AS id, len(items) AS length, count, unnest(items) AS item
    FROM {{ sets }}
    WHERE len(items) >= 8
),

tallied AS (
    SELECT any_value(lines.length) AS length, count(*) AS strong
    FROM lines
    JOIN (SELECT items[1] AS item, count FROM {{ sets }} WHERE len(items) = 1) AS singles USING (item)
    WHERE lines.count >= {{ min_confidence }} * singles.count
    GROUP BY lines.id
)

SELECT length, strong, count(*) AS itemsets FROM tallied GROUP BY ALL
