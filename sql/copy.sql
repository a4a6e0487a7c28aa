{# A table as it is. #}
SELECT * FROM {{ table }}
