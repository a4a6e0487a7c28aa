{# labels -> (lines) #}
SELECT sum(lines)::BIGINT AS lines FROM {{ labels }}
