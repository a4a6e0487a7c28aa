{# The measures of mlxtend's rule frame, under its names. Where sqlmine has NULL, it has infinity or 0.
   In: rows, columns (the three counts, support, confidence, lift), formula (of rules/measures.py).
   Out: a column for each measure. #}
{% set counts = columns[:3] %}
SELECT
    {{ formula("coverage", "baskets", counts) }} AS "antecedent support",
    {{ formula("consequent_support", "baskets", counts) }} AS "consequent support",
    {{ columns[3] }} AS support, {{ columns[4] }} AS confidence, {{ columns[5] }} AS lift,
    CAST(1 AS DOUBLE) AS representativity,
    {{ formula("leverage", "baskets", counts) }} AS leverage,
    coalesce({{ formula("conviction", "baskets", counts) }}, CAST('inf' AS DOUBLE)) AS conviction,
    coalesce({{ formula("zhang", "baskets", counts) }}, 0) AS zhangs_metric,
    {{ formula("jaccard", "baskets", counts) }} AS jaccard,
    coalesce({{ formula("certainty", "baskets", counts) }}, 0) AS certainty,
    {{ formula("kulczynski", "baskets", counts) }} AS kulczynski
FROM (SELECT *, CAST({{ counts[0] }} / {{ columns[3] }} AS BIGINT) AS baskets FROM {{ rows }})  {# each group has its own #}
