{# What is irregular in a file's rows. In: table (content), header, width (none for baskets).
   Out: empty and headers (how many rows), misfit (a row with too few or too many cells). #}
{% from "sources/dialects/duckdb.sql" import tidy %}
WITH judged AS (
    SELECT
        content,
        {{ tidy("content[1]") }} IS NULL
            AND {{ tidy("array_to_string(content, '')") }} IS NULL AS is_empty
    FROM {{ table }}
)
SELECT
    count(*) FILTER (is_empty) AS empty,
    count(*) FILTER (content = {{ header or "NULL" }}) AS headers,
{% if width %}
    first(content) FILTER (
        len(content) <> {{ width }} AND NOT is_empty
        AND (len(content) < {{ width }}
            OR {{ tidy("array_to_string(content[" ~ (width + 1) ~ ":], '')") }} IS NOT NULL)
    ) AS misfit
{% else %}
    NULL AS misfit
{% endif %}
FROM judged
