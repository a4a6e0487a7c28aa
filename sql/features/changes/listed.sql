{# What entered, and then what left, each in its own order. The union settles types that differ, as those of
   a CSV file may, and leaves a measure NULL where the earlier run lacks it.
   In: entered, gone (both with sqlmine_place), columns (quoted names, with change). Out: those columns. #}
SELECT {{ columns | join(", ") }}
FROM (
    SELECT *, 'entered' AS change FROM {{ entered }}
    UNION ALL BY NAME
    SELECT *, 'left' AS change FROM {{ gone }}
)
ORDER BY change, sqlmine_place
