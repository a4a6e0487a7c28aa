{# trials -> (basket, item, weight, group_value), without the hidden items #}
SELECT basket, item, weight, group_value FROM {{ trials }} WHERE NOT is_hidden
