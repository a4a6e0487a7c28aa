{# Every way to grow a closed set by an item and stay frequent.
   moves, later (tables of steps) -> (source, item, target, gain, skipped, source_count, count) #}
FROM {{ moves }} WHERE gain > 0
{% for table in later %}
UNION ALL FROM {{ table }}
{% endfor %}
