{# JSON values as a table.
   In: table (content), columns (name, pointer, is_list), keep_empty.
   Out: the named columns as text or lists of text, or `items` if the values are arrays. #}
{% from "read/text.sql" import tidy %}
{% macro texts(array) %}
list_transform(json_extract_string({{ array }}, '$[*]'), lambda cell: {{ tidy("cell") }})
{%- endmacro %}
WITH lines AS (
    SELECT nullif(ltrim(content), '') AS line
    FROM {{ table }}
    {% if not keep_empty %}
    WHERE ltrim(content) <> ''
    {% endif %}
)
{% if columns %}
SELECT
    {% for column in columns %}
    {% set member = "members[" ~ loop.index ~ "]" %}
    {% if column.is_list %}
    {# A lone value among lists is a list of one. #}
    {{ texts("if(json_type(" ~ member ~ ") = 'ARRAY', " ~ member ~ ", json_array(" ~ member ~ "))") }} AS {{ column.name }},
    {% else %}
    {{ tidy("(" ~ member ~ " ->> '$')") }} AS {{ column.name }},
    {% endif %}
    {% endfor %}
FROM (
    SELECT json_extract(line, [{{ columns | map(attribute="pointer") | join(", ") }}]) AS members
    FROM lines
)
{% else %}
SELECT {{ texts("line") }} AS items FROM lines
{% endif %}
