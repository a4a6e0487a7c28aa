{# Itemsets under keys, by which the subsets of a set are an integer join away. #}
{% from "mine/key.sql" import key_of, without %}

{# Itemsets with their keys, and the empty set. In: sets, salt, baskets. Out: key, items, count. #}
{% macro keyed(sets, salt, baskets) %}
SELECT {{ key_of("items", salt) }} AS key, items, count FROM {{ sets }}
UNION ALL
SELECT 0::UBIGINT, []::INTEGER[], {{ baskets }}
{% endmacro %}

{# How many different keys they have. In: keyed. Out: keys. #}
{% macro distinct_keys(keyed) %}SELECT count(DISTINCT key) AS keys FROM {{ keyed }}{% endmacro %}

{# The sets whose count rises when any item is taken away.
   In: keyed (with every subset of its sets), salt. Out: items, count. #}
{% macro generators(keyed, salt) %}
WITH reduced AS (
    SELECT key AS whole, {{ without("key", "unnest(items)", salt) }} AS key, count FROM {{ keyed }}
),

redundant AS (
    SELECT whole AS key FROM reduced SEMI JOIN {{ keyed }} USING (key, count)
)

SELECT items, count FROM {{ keyed }} ANTI JOIN redundant USING (key) WHERE len(items) > 0
{% endmacro %}

{# The maximal sets, which are no other set less an item, or the `closed` ones, for which that set is rarer.
   In: keyed (with every subset of its sets), salt, closed. Out: items, count. #}
{% macro uncovered(keyed, salt, closed) %}
SELECT items, count
FROM {{ keyed }}
ANTI JOIN (SELECT {{ without("key", "unnest(items)", salt) }} AS key, count FROM {{ keyed }}) AS reduced
    USING (key{{ ", count" if closed }})
WHERE len(items) > 0
{% endmacro %}
