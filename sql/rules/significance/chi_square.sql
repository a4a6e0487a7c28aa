{# The chance of so large a chi-square at one degree of freedom, which is erfc(z) for z^2 = chi^2 / 2:
   by the power series of erf for a small z, and by Laplace's continued fraction for a large one.
   In: rules, statistic (chi-square as SQL). Out: id, log_p. #}
WITH scaled AS (
    SELECT rowid AS id, ({{ statistic }}) / 2 AS square, sqrt(square) AS z FROM {{ rules }}
)

SELECT
    id,
    CASE WHEN z < 2.5 THEN
        ln(1 - 2 * z * exp(-square) / sqrt(pi())
            * {% for k in range(1, 37) %}(1 + square / {{ k + 0.5 }} * {% endfor %}1{{ ")" * 36 }})
    ELSE
        -square - ln(sqrt(pi())
            * {% for k in range(1, 31) %}(z + {{ k / 2 }} / {% endfor %}z{{ ")" * 30 }})
    END AS log_p
FROM scaled
