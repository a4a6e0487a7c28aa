{# What the database needs of the offers. offers -> (offer, set_id, code, turn) #}
SELECT offer, set_id, code, turn FROM {{ offers }}
