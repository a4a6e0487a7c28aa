{# source -> (size) #}
SELECT count(*) AS size FROM {{ source }} AS source
