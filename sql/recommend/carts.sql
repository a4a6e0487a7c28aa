{# trials -> (basket, item, weight, segment), without the hidden items #}
SELECT basket, item, weight, segment FROM {{ trials }} WHERE NOT is_hidden
