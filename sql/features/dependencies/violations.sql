{# The rows of each group that agrees on the determinant but not on the dependent. `flag` marks the
   fewest whose removal mends it: all but those with the group's commonest value.
   In: source, columns, determinant, dependent, others (all lists of SQL), flag.
   Out: the columns and the flag. Portable. #}
{% set partition = "PARTITION BY " ~ determinant | join(", ") if determinant else "" %}
WITH counted AS (
    SELECT
        {{ columns | join(", ") }},
        count(*) OVER ({{ partition }}) AS sqlmine_group,
        count(*) OVER (PARTITION BY {{ (determinant + dependent) | join(", ") }}) AS sqlmine_alike
    FROM {{ source }} AS source
)

{% set commonest %}sqlmine_alike DESC, {{ dependent | join(" NULLS LAST, ") }} NULLS LAST{% endset %}
SELECT {{ columns | join(", ") }}, dense_rank() OVER ({{ partition }} ORDER BY {{ commonest }}) > 1 AS {{ flag }}
FROM counted
WHERE sqlmine_alike < sqlmine_group
ORDER BY {% for cell in determinant %}{{ cell }} NULLS LAST, {% endfor %}{{ commonest }}
{% for cell in others %}
    , {{ cell }} NULLS LAST
{% endfor %}
