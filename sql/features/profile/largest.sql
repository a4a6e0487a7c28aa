{# The largest baskets. In: sized, limit (the size to pass), most. Out: basket, size. #}
SELECT basket, size FROM {{ sized }} WHERE size > {{ limit }} ORDER BY size DESC, basket LIMIT {{ most }}
