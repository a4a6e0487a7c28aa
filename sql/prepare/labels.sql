{# Numbers the items by value, whatever the source's collation. codes -> codes with (id) #}
SELECT CAST(row_number() OVER (ORDER BY create_sort_key([item], 'ASC NULLS LAST')) AS INTEGER) AS id, *
FROM {{ codes }}
