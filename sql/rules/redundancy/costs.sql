{# The least work of the two plans: to test every pair in a family, or to look up subsets. The
   latter visits those of each rule less an item, and all those of a family's longest rule.
   In: ranked. Out: pairs, subsets, shortest, longest. #}
WITH families AS (
    SELECT
        count(*)::DOUBLE AS rules,
        sum(len(items)) AS members,
        min(len(items)) AS shortest,
        max(len(items)) AS longest
    FROM {{ ranked }}
    GROUP BY family
)

SELECT
    coalesce(sum(rules * rules), 0) AS pairs,
    coalesce(sum(greatest(members, longest * 2 ** (longest - 1))), 0) AS subsets,
    min(shortest) AS shortest,
    max(longest) AS longest
FROM families
