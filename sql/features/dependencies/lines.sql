{# Agreements as baskets of columns. The basket of all columns makes every set of them frequent.
   agreements (agreement) -> (basket, item) #}
SELECT agreement AS basket, unnest(list_filter(range({{ width }}), lambda item: agreement >> item & 1 = 1) || [NULL]) AS item
FROM (FROM {{ agreements }} UNION SELECT {{ 2 ** width - 1 }})
