{# The items that a caller's words mean. codes (code, item), called (code) -> (value) #}
SELECT item AS value FROM {{ codes }} WHERE code IN (SELECT code FROM {{ called }})
