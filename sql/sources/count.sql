{# How many rows a source has. In: source. Out: total. #}
SELECT count(*) AS total FROM {{ source }} AS source
