{# The elements of files that each hold one JSON array. In: files. Out: content. #}
SELECT CAST(json AS VARCHAR) AS content FROM read_json_objects({{ files }}, format = 'array')
