{# The slots of one batch. `slot` numbers them for a further split.
   slots -> (pair, problem, position, partners, min_count, slot, item) #}
{% from "itemsets/fast/pair_key.sql" import pair_key %}
SELECT
    {{ pair_key("problem", "partner", members, width) }} AS pair,
    problem,
    position,
    partners,
    min_count,
    CAST(row_number() OVER (ORDER BY problem, position) - 1 AS INTEGER) AS slot,
    item
FROM {{ slots }}
WHERE batch = {{ batch }}
