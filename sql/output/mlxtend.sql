{# The measures of mlxtend's rule frame, under its names and with its values where they are
   undefined: it has infinity or 0 where sqlmine has NULL.
   In: rows, with columns (count, antecedent_count, consequent_count, support, confidence, lift).
   Out: a column per measure. #}
WITH counts AS (
    SELECT
        CAST(xy AS HUGEINT) AS xy, x, y, support, confidence, lift,
        CAST(xy / support AS HUGEINT) AS n,  {# each group has its own #}
        n * xy - CAST(x AS HUGEINT) * y AS excess
    FROM {{ rows }} AS rules (xy, x, y, support, confidence, lift)
)
SELECT
    x / n AS "antecedent support",
    y / n AS "consequent support",
    support,
    confidence,
    lift,
    CAST(1 AS DOUBLE) AS representativity,
    excess / (n * n) AS leverage,
    coalesce(x * (n - y) / nullif(n * (x - xy), 0), CAST('inf' AS DOUBLE)) AS conviction,
    coalesce(excess / nullif(greatest(xy * (n - x), x * (y - xy)), 0), 0) AS zhangs_metric,
    xy / (x + y - xy) AS jaccard,
    coalesce(excess / nullif(x * (n - y), 0), 0) AS certainty,
    (xy / x + xy / y) / 2 AS kulczynski
FROM counts
