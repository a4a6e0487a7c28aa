{# Lines with whole weights above zero. In: lines, carried. Out: the same columns. #}
SELECT
    basket, item, CAST(weight AS BIGINT) AS weight
    {%- for name in carried if name != "weight" %}, {{ name }}{% endfor %}

FROM {{ lines }}
WHERE weight > 0
