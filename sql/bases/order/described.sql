{# Describes moves: `target` is the closure of `source` with `item`. It has `gain` items more,
   of which `skipped` come after `item`. #}
{% from "bases/order/lists.sql" import later %}
{% macro described(moves, closed) %}
SELECT
    moves.source,
    moves.item,
    moves.target,
    high.size - low.size AS gain,
    CASE
        WHEN gain <= 1 THEN 0
        ELSE {{ later("high.codes", "moves.item") }} - {{ later("low.codes", "moves.item") }}
    END AS skipped,
    low.count AS source_count,
    high.count
FROM {{ moves }} AS moves
JOIN {{ closed }} AS low ON low.id = moves.source
JOIN {{ closed }} AS high ON high.id = moves.target
{%- endmacro %}
