{# The closure of each set of a level with each earlier item: the first superset that has both.
   reach, closed -> (source, item, target, gain, skipped, source_count, count) #}
{% from "bases/order/described.sql" import described %}
WITH firsts AS (
    SELECT source, (node >> 32)::INTEGER AS item, min(target) AS target FROM {{ reach }} GROUP BY ALL
)

{{ described("firsts", closed) }}
