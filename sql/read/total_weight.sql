{# How many baskets these stand for. In: baskets (weight). Out: baskets. #}
SELECT CAST(sum(weight) AS BIGINT) AS baskets FROM {{ baskets }}
