{# The slots of one batch. `slot` numbers them for a further split.
   slots -> (pair, problem, position, own: its bit, partners, min_count, slot, item) #}
{% from "itemsets/fast/pair_key.sql" import high %}
SELECT
    {{ high("problem", members, members) }} | {{ db.compact("partner", members) }} AS pair,
    problem,
    position,
    {{ db.bit("position % 63") }} AS own,
    partners,
    min_count,
    CAST(row_number() OVER (ORDER BY problem, position) - 1 AS INTEGER) AS slot,
    item
FROM {{ slots }}
WHERE batch = {{ batch }}
ORDER BY position
