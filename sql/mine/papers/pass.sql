{# One database pass: the count of each frequent candidate or, with `columns`, its row of the count matrix, over
   "all" items or only its last and "later" ones. Items below code `lowest` are infrequent.
   In: by_block (chooses the included query, which takes its own inputs), sets, codes, columns, lowest, min_count.
   Out: set_id, code, count. Portable. #}
{% set width = codes - lowest if columns else 1 %}
{% set cell = "CAST(set_id AS BIGINT) * %d + code - %d" % (width, lowest) if columns else "set_id" %}
WITH counted AS (
    SELECT
        {{ db.bounded(cell, (sets + 1) * width) }} AS cell,
        CAST(sum(weight) AS BIGINT) AS count
    FROM (
        {% include "mine/counting/holders_by_block.sql" if by_block else "mine/counting/holders_by_basket.sql" +%}
    ) AS held
    {% if columns %}
    WHERE code >= {{ "latest" if columns == "later" else lowest }}
    {% endif %}
    GROUP BY 1
)

SELECT
    CAST({{ db.divide("cell", width) }} AS INTEGER) AS set_id,
    CAST(cell % {{ width }} + {{ lowest }} AS INTEGER) AS code,
    count
FROM counted
WHERE count >= {{ min_count }}
