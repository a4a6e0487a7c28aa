{# The SQL type of each column of saved cells, or NULL if it has no value. A list whose elements never show is
   '[]'. A number counts only as we write it, so "007" and "1.10" stay text.
   In: rows, columns. Out: the same columns, in one row. #}
{% macro spelled_as(cell, type) %}{{ cell }} = CAST(TRY_CAST({{ cell }} AS {{ type }}) AS VARCHAR){% endmacro %}
SELECT
{% for cell in columns %}
    CASE
        WHEN count({{ cell }}) = 0 THEN NULL
        WHEN bool_and(starts_with({{ cell }}, '[')) THEN CASE
            WHEN bool_or(contains({{ cell }}, '"')) THEN 'VARCHAR[]'
            WHEN bool_or(regexp_matches({{ cell }}, '^\[[tf]')) THEN 'BOOLEAN[]'
            WHEN bool_or(regexp_matches({{ cell }}, '^\[.*[.e]')) THEN 'DOUBLE[]'
            WHEN bool_or(regexp_matches({{ cell }}, '^\[.*\d{19}')
                AND TRY_CAST({{ cell }} AS BIGINT[]) IS DISTINCT FROM TRY_CAST({{ cell }} AS HUGEINT[]))
                THEN 'HUGEINT[]'
            WHEN bool_or({{ cell }} <> '[]') THEN 'BIGINT[]'
            ELSE '[]' END
        WHEN bool_and({{ cell }} IN ('true', 'false')) THEN 'BOOLEAN'
        WHEN count({{ cell }}) = count_if({{ spelled_as(cell, 'BIGINT') }}) THEN 'BIGINT'
        WHEN count({{ cell }}) = count_if({{ spelled_as(cell, 'DOUBLE') }}
            OR {{ cell }} IN ('"Infinity"', '"-Infinity"')) THEN 'DOUBLE'
        ELSE 'VARCHAR'
    END AS {{ cell }},
{% endfor %}
FROM {{ rows }}
