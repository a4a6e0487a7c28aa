{# -> rules, with no rows #}
SELECT
    []::INTEGER[] AS antecedent,
    []::INTEGER[] AS consequent,
    0::BIGINT AS count,
    0::BIGINT AS antecedent_count,
    0::BIGINT AS consequent_count
WHERE false
