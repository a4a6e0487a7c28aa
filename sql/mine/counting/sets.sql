{# The steps around the counting of given itemsets. #}

{# Numbers the distinct sets from 1. In: sets, column. Out: set_id, items. #}
{% macro numbered(sets, column) %}
SELECT CAST(row_number() OVER () AS INTEGER) AS set_id, items
FROM (SELECT DISTINCT {{ column }}::INTEGER[] AS items FROM {{ sets }})
{% endmacro %}

{# The length of the longest set, at least 1, and whether one is empty. In: sets (items). Out: depth, has_empty. #}
{% macro shape(sets) %}
SELECT greatest(max(len(items)), 1) AS depth, count(*) FILTER (len(items) = 0) > 0 AS has_empty
FROM {{ sets }}
{% endmacro %}

{# How many items all the baskets have, and how many codes the trie.
   In: baskets (members), trie. Out: members, codes. Portable. #}
{% macro density(baskets, trie) %}
SELECT
    (SELECT CAST(coalesce(sum(cardinality(members)), 0) AS BIGINT) FROM {{ baskets }}) AS members,
    (SELECT count(DISTINCT code) FROM {{ trie }}) AS codes
{% endmacro %}

{# The count of each set that occurs. In: holders (set_id, weight). Out: set_id, count. Portable. #}
{% macro counts(holders) %}
SELECT set_id, CAST(sum(weight) AS BIGINT) AS count
FROM {{ holders }} AS holders
GROUP BY set_id
{% endmacro %}

{# Every set with its count, which may be 0. In: sets, counts. Out: items, count. #}
{% macro counted(sets, counts) %}
SELECT sets.items, coalesce(counts.count, 0) AS count
FROM {{ sets }} AS sets
LEFT JOIN {{ counts }} AS counts USING (set_id)
{% endmacro %}
