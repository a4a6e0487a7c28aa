{# From the counted items to the pairs that are compared, and to those that are listed.
   `met` is (node, partner, count) in ascending codes, and an item paired with itself has its own count. #}

{# An empty table of such pairs. In: nothing. Out: node, partner, count. #}
{% macro none_met() %}SELECT 0 AS node, 0 AS partner, 0::BIGINT AS count WHERE false{% endmacro %}

{# The items that are in enough baskets, which their number of lines could not tell.
   In: wanted (labels), codes (id, code), met, baskets (none where the labels have their group's).
   Out: the labels with count, baskets and the code in `met`. #}
{% macro common_items(wanted, codes, met, baskets) %}
SELECT wanted.* REPLACE (codes.code AS code), met.count{{ ", %d::BIGINT AS baskets" % baskets if baskets }}
FROM {{ wanted }} AS wanted
JOIN {{ codes }} AS codes USING (id)
JOIN {{ met }} AS met ON met.node = codes.code AND met.partner = codes.code
WHERE met.count >= wanted.min_count
{% endmacro %}

{# Each pair of items in one group, and if `same` in one category, that has the `required` bits.
   In: items, same, required. Out: first_id, second_id. #}
{% macro compared(items, same, required) %}
WITH placed AS (
    SELECT id, group_id{{ ", mask" if required }}{{ ", unnest(categories) AS category" if same }} FROM {{ items }}
)

SELECT {{ "DISTINCT " if same }}one.id AS first_id, other.id AS second_id
FROM placed AS one
JOIN placed AS other USING (group_id{{ ", category" if same }})
WHERE one.id < other.id
{% if required %}
    AND (one.mask | other.mask) & {{ required }} = {{ required }}
{% endif %}
{% endmacro %}

{# The pairs that pass the test. In: pairs, tested, max_p. Out: their columns, items, lift and the p-values. #}
{% macro passing(pairs, tested, max_p) %}
SELECT pairs.*, [first_id, second_id] AS items, count / expected AS lift, tested.* EXCLUDE (id)
FROM {{ pairs }} AS pairs
JOIN {{ tested }} AS tested ON tested.id = pairs.rowid
WHERE adjusted_p <= {{ max_p }}
{% endmacro %}
