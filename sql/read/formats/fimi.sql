{# Reads FIMI and SPMF files. `table` is (content), with a line in each row. #}
{% set LINE = "replace(replace(content, chr(9), ' '), chr(160), ' ')" %}
{% set IS_BASKET = "chr(ascii(content)) NOT IN ('@', '#', '%')" %}

{# What the lines hold.
   In: table. Out: baskets and comments (how many), names (their lines), words (how many baskets have an item
   that is no plain whole number), other (a line of another kind of file). #}
{% macro check(table) %}
SELECT
    count(*) FILTER (is_basket) AS baskets,
    count(*) FILTER (prefix(line, '#') OR prefix(line, '%')) AS comments,
    list(line) FILTER (prefix(line, '@ITEM=')) AS names,
    count(*) FILTER (worded) AS words,
    first(rtrim(line)) FILTER (
        CASE WHEN is_basket AND (worded OR contains(line, '-2'))
            THEN regexp_matches(line, ' -1 +-2( |$)|#SUP:|^[-0-9. ]*[]:|[()<>,;][]0-9. :|[()<>,;-]*$')
        END
    ) AS other
FROM (
    SELECT *, is_basket AND NOT regexp_full_match(line || ' ', ' |((0|-?[1-9][0-9]{0,17}) +)+') AS worded
    FROM (SELECT {{ LINE }} AS line, {{ IS_BASKET }} AS is_basket FROM {{ table }})
)
{% endmacro %}

{# The baskets. In: table, whole_numbers. Out: items. #}
{% macro baskets(table, whole_numbers) %}
SELECT list_filter(string_split({{ LINE }}, ' '), lambda item: item <> ''){{ "::BIGINT[]" if whole_numbers }} AS items
FROM {{ table }}
WHERE {{ IS_BASKET }}
{% endmacro %}
