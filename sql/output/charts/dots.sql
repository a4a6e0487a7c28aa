{# A dot for each cell of the grid: its rule of highest lift.
   In: cells. Out: mark, support, confidence, lift, rules, tip. #}
{% import "output/charts/words.sql" as words %}
WITH strongest AS (
    SELECT *, count(*) OVER (PARTITION BY mark) AS rules
    FROM {{ cells }}
    QUALIFY row_number() OVER (PARTITION BY mark ORDER BY lift DESC, position) = 1
)

SELECT
    mark, support, confidence, lift, rules,
    concat_ws(
        chr(10), {{ words.rule() }}, {{ words.figures() }},
        CASE WHEN rules > 1 THEN format('The highest lift of {:,} rules here', rules) END
    ) AS tip
FROM strongest
ORDER BY lift, mark
