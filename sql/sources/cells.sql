{# A file's rows as columns of tidy text.
   In: table (content), names, header (if it is repeated), drop_empty, items, aside (positions).
   Out: the named columns, and for baskets `items`: a list of the cells that are not set aside. #}
{% from "sources/dialects/duckdb.sql" import tidy %}
SELECT
{% for name in names %}
    {{ tidy("content[" ~ loop.index ~ "]") }} AS {{ name }},
{% endfor %}
{% if items %}
    list_filter(
        list_transform(content, lambda cell: {{ tidy("cell") }}),
        lambda cell, at_cell: cell IS NOT NULL{{ " AND at_cell NOT IN " ~ aside if aside }}
    ) AS {{ items }}
{% endif %}
FROM {{ table }}
WHERE true
{% if drop_empty %}
    AND {{ tidy("array_to_string(content, '')") }} IS NOT NULL
{% endif %}
{% if header %}
    AND content <> {{ header }}
{% endif %}
