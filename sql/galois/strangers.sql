{# The given baskets that do not exist. given (value), lines -> (value) #}
SELECT value FROM {{ given }}
EXCEPT
SELECT basket FROM {{ lines }}
