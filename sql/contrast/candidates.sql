{# The rules of either side, each once. Items of two types become text, which sorts differently.
   before, after (segment?, antecedent, consequent) -> those, and (in_before, in_after) #}
WITH either AS (
    SELECT *, true AS is_before FROM {{ before }}
    UNION ALL
    SELECT *, false FROM {{ after }}
)

SELECT
    {{ "segment," if grouped }}
    list_sort(antecedent) AS antecedent,
    list_sort(consequent) AS consequent,
    bool_or(is_before) AS in_before,
    bool_or(NOT is_before) AS in_after
FROM either
GROUP BY ALL
