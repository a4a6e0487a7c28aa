{# The measures of mlxtend's rule frame, under its names. Where sqlmine has NULL, it has infinity or 0.
   In: rows, columns (the three counts, support, confidence, lift, baskets), formula (of rules/measures.py).
   Out: a column for each measure. #}
{% set counts = columns[:3] %}
SELECT
    {{ formula("coverage", columns[6], counts) }} AS "antecedent support",
    {{ formula("consequent_support", columns[6], counts) }} AS "consequent support",
    {{ columns[3] }} AS support, {{ columns[4] }} AS confidence, {{ columns[5] }} AS lift,
    CAST(1 AS DOUBLE) AS representativity,
    {{ formula("leverage", columns[6], counts) }} AS leverage,
    coalesce({{ formula("conviction", columns[6], counts) }}, CAST('inf' AS DOUBLE)) AS conviction,
    coalesce({{ formula("zhang", columns[6], counts) }}, 0) AS zhangs_metric,
    {{ formula("jaccard", columns[6], counts) }} AS jaccard,
    coalesce({{ formula("certainty", columns[6], counts) }}, 0) AS certainty,
    {{ formula("kulczynski", columns[6], counts) }} AS kulczynski
FROM {{ rows }}
