{# Reads FIMI and SPMF files. #}

{# The lines of a file, told apart. In: table (content). Out: line, role. #}
{% macro lines(table) %}
SELECT
    line,
    CASE
        WHEN starts_with(line, '@ITEM=') THEN 'name'
        WHEN starts_with(line, '@') THEN 'metadata'
        WHEN starts_with(line, '#') OR starts_with(line, '%') THEN 'comment'
        ELSE 'basket'
    END AS role
FROM (SELECT replace(replace(content, chr(9), ' '), chr(160), ' ') AS line FROM {{ table }})
{% endmacro %}

{# What the lines hold.
   In: lines.
   Out: how many baskets, comments and names; words (baskets with an item that is no plain whole
   number); other (a line of another kind of file). #}
{% macro check(lines) %}
SELECT
    count(*) FILTER (role = 'basket') AS baskets,
    count(*) FILTER (role = 'comment') AS comments,
    count(*) FILTER (role = 'name') AS names,
    count(*) FILTER (worded) AS words,
    first(rtrim(line)) FILTER (
        CASE WHEN role = 'basket' AND (worded OR contains(line, '-2'))
            THEN regexp_matches(line, ' -1 +-2( |$)|#SUP:|^[-0-9. ]*[]:|[()<>,;][]0-9. :|[()<>,;-]*$')
        END
    ) AS other
FROM (
    SELECT *, role = 'basket' AND NOT regexp_full_match(line || ' ', ' |((0|-?[1-9][0-9]{0,17}) +)+') AS worded
    FROM {{ lines }}
)
{% endmacro %}

{# The baskets. In: lines, whole_numbers. Out: items. #}
{% macro baskets(lines, whole_numbers) %}
SELECT
    CAST(
        list_filter(string_split(line, ' '), lambda item: item <> '')
        AS {{ "BIGINT" if whole_numbers else "VARCHAR" }}[]
    ) AS items
FROM {{ lines }}
WHERE role = 'basket'
{% endmacro %}

{# SPMF's @ITEM=id=name lines. In: lines. Out: id, name, uses. #}
{% macro names(lines) %}
SELECT
    trim(split_part(line, '=', 2)) AS id,
    nullif(trim(regexp_extract(line, '^@ITEM=[^=]*=(.*)', 1)), '') AS name,
    1 AS uses
FROM {{ lines }}
WHERE role = 'name'
{% endmacro %}
