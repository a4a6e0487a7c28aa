{# A basis in the form of any other rules.
   In: sides, closures (of the consequents), closed, codes.
   Out: antecedent, consequent, count, antecedent_count, consequent_count. #}
{% from "bases/graph/lists.sql" import as_ids %}
SELECT * REPLACE (
    {{ as_ids("antecedent", codes) }} AS antecedent,
    {{ as_ids("consequent", codes) }} AS consequent
)
FROM (
    SELECT sides.*, closed.count AS consequent_count
    FROM {{ sides }} AS sides
    JOIN {{ closures }} AS closures ON closures.set = sides.rowid
    JOIN {{ closed }} AS closed ON closed.id = closures.closure
    OFFSET 0
)
