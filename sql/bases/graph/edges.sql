{# The edges between closed sets. A move is (source, item, target, gain, skipped, source_count, count): `target`
   is the closure of `source` with `item`. It has `gain` items more, of which `skipped` come after `item`. #}
{% from "bases/graph/lists.sql" import later %}

{# Moves (source, item, target) with their other columns. #}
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

{# The nodes of the prefix tree. In: paths. Out: node, above (its ancestors). #}
{% macro tree_nodes(paths) %}
SELECT path[depth] AS node, path[:depth - 1] AS above
FROM (SELECT path, unnest(range(shared + 1, len(path) + 1)) AS depth FROM {{ paths }})
{% endmacro %}

{# Each set's closure with each earlier item: the first superset with both. In: prefixes, closed. Out: moves. #}
{% macro moves(prefixes, closed) %}
WITH firsts AS (SELECT source, (node >> 32)::INTEGER AS item, min(target) AS target FROM {{ prefixes }} GROUP BY ALL)
{{ described("firsts", closed) }}
{% endmacro %}

{# Every way to grow a closed set by an item and stay frequent. In: moves, later (tables). Out: moves. #}
{% macro steps(moves, later) %}
FROM {{ moves }} WHERE gain > 0 UNION ALL FROM {{ later | join(" UNION ALL FROM ") }}
{% endmacro %}

{# Nothing lies between two closed sets if each item of their difference leads from one to the other.
   In: steps. Out: source, target, source_count, count. #}
{% macro covers(steps) %}
SELECT source, target, source_count, count FROM {{ steps }} WHERE gain = 1
UNION ALL
SELECT source, target, any_value(source_count), any_value(count)
FROM {{ steps }}
WHERE gain > 1
GROUP BY source, target
HAVING count(*) = any_value(gain)
{% endmacro %}

{# The edges that hold as rules. In: edges, min_confidence, empty_antecedent. Out: their columns. #}
{% macro confident(edges, min_confidence, empty_antecedent) %}
FROM {{ edges }} WHERE count >= {{ min_confidence }} * source_count{{ " AND source <> 0" if not empty_antecedent }}
{% endmacro %}

{# The sum of an expression. In: tally, expression. Out: total. #}
{% macro total(tally, expression) %}SELECT coalesce(sum({{ expression }}), 0) AS total FROM {{ tally }}{% endmacro %}
