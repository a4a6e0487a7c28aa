{# The size of an extent or an intent. image (value, weight) -> (weight) #}
SELECT CAST(coalesce(sum(weight), 0) AS BIGINT) AS weight FROM {{ image }}
