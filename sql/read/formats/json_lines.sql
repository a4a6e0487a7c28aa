{# Reads JSON values as text. `table` is (content), with a value in each row. #}
{% from "read/formats/delimited.sql" import trimmed %}

{# The elements of files that each hold one JSON array. In: files. Out: content. #}
{% macro elements(files) %}
SELECT CAST(json AS VARCHAR) AS content FROM read_json_objects({{ files }}, format = 'array')
{% endmacro %}

{# What the values are.
   In: table. Out: objects and arrays (how many), an_array, misfit (one that is neither, or is nested). #}
{% macro check(table) %}
WITH typed AS (
    SELECT content, CASE WHEN json_valid(content) THEN json_type(content) END AS type
    FROM {{ table }}
    WHERE content <> ''
)
SELECT
    count(*) FILTER (type = 'OBJECT') AS objects,
    count(*) FILTER (type = 'ARRAY') AS arrays,
    first(content) FILTER (type = 'ARRAY') AS an_array,
    first(content) FILTER (CASE type
        WHEN 'OBJECT' THEN false
        WHEN 'ARRAY' THEN list_has_any(json_type(content, '$[*]'), ['ARRAY', 'OBJECT'])
        ELSE true
    END) AS misfit
FROM typed
{% endmacro %}

{# The keys of the objects, in their order. In: table, most. Out: key, is_list. #}
{% macro keys(table, most) %}
WITH members AS (
    SELECT
        unnest(keys) AS key,
        generate_subscripts(keys, 1) AS place,
        unnest(json_type(content, '$.*')) AS type
    FROM (
        SELECT content, json_keys(content) AS keys FROM {{ table }}
        WHERE starts_with(content, '{')
    )
)
SELECT key, bool_or(type = 'ARRAY') AS is_list
FROM members
GROUP BY key
ORDER BY min(place), key
LIMIT {{ most }}
{% endmacro %}

{# The values as a table. A lone value among lists is a list of one.
   In: table, columns (name, pointer, is_list), blanks (to trim).
   Out: the named columns as text or lists of text, or `items` if the values are arrays. #}
{% macro cells(table, columns, blanks) %}
SELECT
{% for column in columns %}
    {% set member = "members[" ~ loop.index ~ "]" %}
    {% set array = "if(json_type(" ~ member ~ ") = 'ARRAY', " ~ member ~ ", json_array(" ~ member ~ "))" %}
    {{ texts(array, blanks) if column.is_list else trimmed("(" ~ member ~ " ->> '$')", blanks) }} AS {{ column.name }},
{% else %}
    {{ texts("nullif(content, '')", blanks) }} AS items
{% endfor %}
FROM (
    SELECT content, json_extract(nullif(content, ''), [{{ columns | map(attribute="pointer") | join(", ") }}]::VARCHAR[]) AS members
    FROM {{ table }}
)
{% endmacro %}

{# The elements of a JSON array as texts. #}
{% macro texts(array, blanks) %}
list_transform(json_extract_string({{ array }}, '$[*]'), lambda cell: {{ trimmed("cell", blanks) }})
{%- endmacro %}
