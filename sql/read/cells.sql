{# A file's rows as columns. In: table (content: cells, NULL where empty), names, drop_empty,
   header (if it is repeated), totals (a rowid), items, aside (positions).
   Out: the named columns, and for baskets `items`: a list of the cells that are not set aside. #}
SELECT
{% for name in names %}
    content[{{ loop.index }}] AS {{ name }},
{% endfor %}
{% if items %}
    list_filter(
        content,
        lambda cell, place: cell IS NOT NULL{{ " AND place NOT IN " ~ aside if aside }}
    ) AS {{ items }}
{% endif %}
FROM {{ table }}
WHERE true
{% if drop_empty %}
    AND list_count(content) > 0
{% endif %}
{% if totals %}
    AND rowid <> {{ totals }}
{% endif %}
{% if header %}
    AND content <> {{ header }}
{% endif %}
