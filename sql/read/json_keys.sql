{# The keys of JSON objects, in their order. In: table (content), most. Out: key, is_list. #}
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
