{# rules -> (items) #}
SELECT consequent AS items FROM {{ rules }}
