{# The pairs that meet less often than expected. A tail is at least its first term, so a pair is left out if that
   term is well above the p-value that it needs. That spares most of the tests.
   In: pairs (first_id, second_id), items, met, by_month, forgiven (the factor that allows for a sum's rounding),
   log_needed. Out: first_id, second_id, group_id, any group_value, baskets, count, first_count, second_count,
   expected. #}
{% from "features/substitutes/tails.sql" import log_binomial, log_hypergeometric %}
WITH counted AS (
    SELECT
        first_id,
        second_id,
        one.* SIMILAR TO 'group_id|group_value|baskets',
        coalesce(met.count, 0) AS count,
        one.count AS first_count,
        other.count AS second_count,
        {{ "list_dot_product(one.counts, other.shares)" if by_month else "one.count::DOUBLE * other.count / one.baskets" }}
            AS expected
    FROM {{ pairs }}
    JOIN {{ items }} AS one ON one.id = first_id
    JOIN {{ items }} AS other ON other.id = second_id
    LEFT JOIN {{ met }} AS met ON met.node = least(one.code, other.code) AND met.partner = greatest(one.code, other.code)
)

FROM counted
WHERE CASE
    {% if by_month %}
    WHEN count < {{ forgiven }} * expected THEN {{ log_binomial() }} <= {{ log_needed + 1 }}
    {% else %}
    WHEN count::HUGEINT * baskets < first_count::HUGEINT * second_count THEN {{ log_hypergeometric() }} <= {{ log_needed + 1 }}
    {% endif %}
END
