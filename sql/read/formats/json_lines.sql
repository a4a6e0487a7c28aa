{# Reads JSON values as text. `table` is (content), with a value in each row. #}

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
    WHERE ltrim(content) <> ''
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
        WHERE regexp_matches(content, '^\s*[{]')
    )
)
SELECT key, bool_or(type = 'ARRAY') AS is_list
FROM members
GROUP BY key
ORDER BY min(place), key
LIMIT {{ most }}
{% endmacro %}
