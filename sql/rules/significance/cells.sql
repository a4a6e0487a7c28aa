{# Each rule's 2 x 2 table: the baskets with both sides, only the antecedent, only the consequent, and neither.
   In: rules, baskets. Out: id, a, b, c, d. #}
SELECT
    rowid AS id,
    count AS a,
    antecedent_count - count AS b,
    consequent_count - count AS c,
    {{ baskets }} - antecedent_count - consequent_count + count AS d
FROM {{ rules }}
