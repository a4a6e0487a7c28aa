{# How many rows must go for each dependency to hold: in each group of the determinant, all but
   those with the commonest value. The dependent `key` differs in every row. With `slice`, only
   the rows up to a value of a column are read, which gives a lower bound.
   In: rows, columns, candidates (mask, dependent), always, sometimes, key, slice.
   Out: mask, dependent, removed. Portable. #}
WITH spread AS (
    SELECT
        determinants.mask,
        determinants.dependent,
        weight,
        {% for column in always %}
        c{{ column }},
        {% endfor %}
        {% for column in sometimes %}
        CASE WHEN (determinants.mask & {{ 2 ** column }}) <> 0 THEN c{{ column }} ELSE 0 END AS c{{ column }},
        {% endfor %}
        CASE determinants.dependent
            {% for column in columns %}
            WHEN {{ column }} THEN c{{ column }}
            {% endfor %}
            ELSE 0
        END AS value
    FROM {{ rows }} AS cells
    CROSS JOIN (
        SELECT CAST(mask AS BIGINT) AS mask, dependent
        FROM (VALUES {{ candidates | join(", ") }}) AS listed (mask, dependent)
    ) AS determinants
    {% if slice %}
    WHERE c{{ slice.column }} <= {{ slice.top }}
    {% endif %}
),

{% set group %}mask, dependent{% for column in always + sometimes %}, c{{ column }}{% endfor %}{% endset %}
tallied AS (
    SELECT {{ group }}, CAST(sum(weight) AS BIGINT) AS alike FROM spread GROUP BY {{ group }}, value
),

surplus AS (
    SELECT mask, dependent, sum(alike) - (CASE WHEN dependent = {{ key }} THEN 1 ELSE max(alike) END) AS removed
    FROM tallied
    GROUP BY {{ group }}
)

SELECT mask, dependent, CAST(sum(removed) AS BIGINT) AS removed FROM surplus GROUP BY mask, dependent
