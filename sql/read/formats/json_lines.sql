{# Reads JSON values as text. `table` is (content), with a value in each row. #}
{% from "read/formats/delimited.sql" import trimmed %}

{# The elements of files that each hold one JSON array. In: files. Out: content. #}
{% macro elements(files) %}
SELECT CAST(json AS VARCHAR) AS content FROM read_json_objects({{ files }}, format = 'array')
{% endmacro %}

{# The keys of the objects, in their order. In: table, most. Out: key, is_list, is_nested. #}
{% macro keys(table, most) %}
SELECT key, bool_or(type = 'ARRAY') AS is_list, bool_or(type IN ('ARRAY', 'OBJECT')) AS is_nested
FROM (
    SELECT unnest(keys) AS key, generate_subscripts(keys, 1) AS place, unnest(types) AS type
    FROM (SELECT TRY(json_keys(content)) AS keys, TRY(json_type(content, '$.*')) AS types FROM {{ table }} WHERE prefix(content, '{'))
)
GROUP BY key
ORDER BY min(place), key
LIMIT {{ most }}
{% endmacro %}

{# A value that is no object, or else no flat array. In: table, keyed (whether objects are wanted). Out: misfit. #}
{% macro check(table, keyed) %}
SELECT first(content) AS misfit
FROM {{ table }}
WHERE content <> '' AND CASE
    WHEN NOT (prefix(content, '{{ "{" if keyed else "[" }}') AND json_valid(content)) THEN true
    ELSE {{ "false" if keyed else "list_has_any(json_type(content, '$[*]'), ['ARRAY', 'OBJECT'])" }}
END
{% endmacro %}

{# The values as a table. A lone value among lists is a list of one.
   In: table, pointers, columns (name -> whether it holds lists), blanks (to trim).
   Out: the named columns, as text or lists of text. #}
{% macro cells(table, pointers, columns, blanks) %}
SELECT
{% for name, is_list in columns.items() %}
    {% set member = "members[" ~ loop.index ~ "]" %}
    {% if is_list %}
    list_transform(
        if(json_type({{ member }}) = 'ARRAY', {{ member }}, json_array({{ member }})) ->> '$[*]',
        lambda cell: {{ trimmed("cell", blanks) }}
    ) AS {{ name }},
    {% else %}
    {{ trimmed("(" ~ member ~ " ->> '$')", blanks) }} AS {{ name }},
    {% endif %}
{% endfor %}
FROM (SELECT json_extract(nullif(content, ''), [{{ pointers | join(", ") }}]) AS members FROM {{ table }})
{% endmacro %}
