{# What the lines of a JSON Lines file are. In: table (content).
   Out: objects and arrays (how many), an_array, misfit (a line that is neither, or is nested). #}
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
