{# What is irregular in a file's rows.
   In: table (content: cells, NULL where empty), header, total (a pattern), width (of a table).
   Out: empty and headers (how many rows), misfit (a row with too few or too many cells),
   totals (the rowid of a table's last row, if that alone says Total, beside only numbers). #}
WITH judged AS (
    SELECT
        rowid AS place,
        content,
        list_count(content) = 0 AS is_empty,
        regexp_matches(content[1], '{{ total }}') AS says_total
    FROM {{ table }}
)

SELECT
    count(*) FILTER (is_empty) AS empty,
    count(*) FILTER (content = {{ header or "NULL" }}) AS headers,
{% if width %}
    first(content) FILTER (CASE
        WHEN len(content) < {{ width }} THEN NOT is_empty
        WHEN len(content) > {{ width }} THEN list_count(content[{{ width + 1 }}:]) > 0
    END) AS misfit,
    CASE WHEN {{ width }} > 2 AND count(*) FILTER (says_total) = 1 THEN nullif(
        max(place) FILTER (NOT is_empty),
        max(place) FILTER (CASE
            WHEN says_total THEN regexp_matches(array_to_string(content[2:], ''), '\pL')
            ELSE NOT is_empty
        END)
    ) END AS totals
{% else %}
    NULL AS misfit,
    NULL AS totals
{% endif %}
FROM judged
