{# The leading rules of the groups with most rules, and their lift in each of those groups.
   In: rules, keys (the columns that make a group), most_groups, most_rules.
   Out: row, column, key, antecedent, consequent, rule, lift, tip, all_groups. #}
{% import "output/charts/words.sql" as words %}
WITH keyed AS (SELECT *, [{{ keys | join(", ") }}] AS key FROM {{ rules }}),

leading_groups AS (
    SELECT key, min(position) AS first, count(*) OVER () AS all_groups
    FROM keyed
    GROUP BY key
    ORDER BY count(*) DESC, first
    LIMIT {{ most_groups }}
),

ranked AS (
    SELECT
        *,
        dense_rank() OVER (ORDER BY first) - 1 AS "column",
        row_number() OVER (
            PARTITION BY key
            ORDER BY len(antecedent) + len(consequent), support * (1 - 1 / lift) DESC, position
        ) AS rank
    FROM keyed JOIN leading_groups USING (key)
),

leading_rules AS (
    SELECT antecedent, consequent, count(*) AS holds_in, min("column") AS first_column
    FROM ranked
    GROUP BY ALL
    ORDER BY min(rank), min(position)
    LIMIT {{ most_rules }}
)

SELECT
    dense_rank() OVER (ORDER BY holds_in, first_column, antecedent, consequent) - 1 AS row,
    "column", key, antecedent, consequent, lift, all_groups,
    {{ words.rule() }} AS rule,
    concat_ws(chr(10), rule, {{ words.figures() }}) AS tip
FROM ranked JOIN leading_rules USING (antecedent, consequent)
ORDER BY row, "column"
