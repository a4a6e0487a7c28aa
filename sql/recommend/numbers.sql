{# What the database needs of the offers. offers -> (offer, set_id, code) #}
SELECT offer, set_id, code FROM {{ offers }}
